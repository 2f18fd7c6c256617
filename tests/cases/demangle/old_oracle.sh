# Names of Swift 1 to 3 give what swift-demangle gives: ours as operands, and random ones.
# needs: swift-demangle python3
mapfile -t symbols < <(grep -v '^#' "$AREA/old.txt")
mapfile -t mach_o < <(sed -n '/^# What swift-demangle does/q; s/^_/__/p' "$AREA/old.txt")
for mode in '' --compact --simplified --no-sugar --classify --expand --tree-only; do
    diff <(swift-demangle $mode "${symbols[@]}" "${mach_o[@]}") \
        <(irdemangle $mode "${symbols[@]}" "${mach_o[@]}")
done
python3 -B "$SRCDIR/tests/random/old_names.py" 1 3000 >report || cat report
