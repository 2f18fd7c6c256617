# A gradient takes at most 6 times the steps of the value, and grows linearly with an array.
. "$AREA/common.bash"
for name in tight loops swapping recursion; do
    derive control.sil $name
    (($(steps $name --gradient --at=1,1.1) <= 6 * $(steps $name --at=1,1.1))) || echo "$name is dear"
done
for name in squares measured; do
    derive heap.sil $name
    short=$(steps $name --gradient --at="[$(seq -s, 300)]")
    long=$(steps $name --gradient --at="[$(seq -s, 3000)]")
    ((long <= 12 * short))
done
