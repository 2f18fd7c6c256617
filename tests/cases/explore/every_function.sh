# Each function of a real module verifies on its own, and has not changed.
module=$SRCDIR/examples/modify_defer.sil
irfmt --list "$module" | sed -n 's/.*\t@//p' >symbols
test -s symbols
while read -r symbol; do
    irfmt -f "$symbol" "$module" -o part.sil
    irverify part.sil
    grep -qF "end sil function '$symbol'" part.sil
    ircmp --stat --json "$module" part.sil >changes || test $? -eq 1
    if grep -F "\"symbol\":\"$symbol\",\"counts\"" changes; then exit 1; fi
done <symbols
