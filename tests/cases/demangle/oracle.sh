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

# swift-demangle stops at the first name that it cannot write, so it is given those that we can.
# Left out are the trees of which it loses a part, or for which it writes an address.
grep -vE '^\$sqs$|XU$|MXY$|^\$sSHy|1SVySiSH|L_VySi_Sb_G$|g9subscript|1aS2ic1pLlip|Yc' symbols >sound
for mode in --remangle-new --strip-specialization --test-remangle --remangle-objc-rt; do
    irdemangle $mode --error-limit=0 <sound 2>errors >/dev/null || [ $? = 1 ]
    grep -vxFf <(cut -d"'" -f2 errors) sound >written
    [ "$(wc -l <written)" -gt 250 ]
    diff <(swift-demangle $mode <written) <(irdemangle $mode <written)
done
