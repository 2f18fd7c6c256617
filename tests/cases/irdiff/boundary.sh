# Arrays, optionals and inout parameters of the function itself.
. "$AREA/common.bash"
derive heap.sil grow
irrun -f grow --check --at='[1,2],3,4' --pullback='1,[1,0,1],2' derived.sil | grep -v ^check
irrun -f grow --at='[1,2],3,4' --differential='[1,0],0,1' derived.sil
derive heap.sil rows
for k in 5 null; do
    irrun -f rows --check --at="[[1,2],[3,4]],$k" --pullback='[1,10]' derived.sil | grep -v ^check
done
