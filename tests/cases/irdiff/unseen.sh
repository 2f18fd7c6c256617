# Missing functions, a custom derivative's changes to an object, and rounding are all reported.
. "$AREA/common.bash"
for name in picked several onlyLogged calledBack witnessed genericCustom bumped peeked \
    stepped truncated steppedArray steppedSum fraction; do
    echo "$name:"
    irdiff -f $name unseen.sil -o output 2>messages || echo "exit $?"
    grep -oE '(error|warning|note): .*' messages || true
done
echo "without its witness table:"
sed '/^sil_witness_table .*Pair: Counted/,/^}/d' unseen.sil | irdiff -f counted 2>&1 >/dev/null |
    grep -oE '(error|warning|note): .*'
