# Every mode gives what swift-demangle gives, with arguments and as a filter.
# needs: swift-demangle
grep -v '^#' "$AREA/grammar.txt" >symbols
mapfile -t symbols <symbols
for mode in '' --compact --simplified --no-sugar --classify --expand --tree-only -hiding-module=m \
    -display-stdlib-module=0 -display-objc-module=0 -display-local-name-contexts=0 \
    -show-closure-signature=0; do
    diff <(swift-demangle $mode <symbols) <(irdemangle $mode <symbols)
    diff <(swift-demangle $mode "${symbols[@]}") <(irdemangle $mode "${symbols[@]}")
done
types=(Si SaySSG SiSi 1m1SVSg nonsense)
diff <(swift-demangle --type --expand "${types[@]}") <(irdemangle --type --expand "${types[@]}")
