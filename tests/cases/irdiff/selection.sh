# --wrt, --results and --generic.
. "$AREA/common.bash"
derive control.sil recursion --wrt=US
irrun -f recursion --check --gradient --at=2,3 derived.sil | grep ^gradient
derive heap.sil grow --wrt=1 --results=0
irrun -f grow --at='[1,2],3,4' --pullback=1 derived.sil | grep ^adjoints
derive heap.sil grow --wrt=1 --results=0,2
irrun -f grow --check --at='[1,2],3,4' --pullback=0,1 derived.sil | grep ^adjoints
derive custom.sil cube --generic=Float
irrun -f cube --generic=Float --gradient --at=2 derived.sil
for options in '-f recursion --wrt=2' '-f power --wrt=1' '-f recursion --generic=Int'; do
    # shellcheck disable=SC2086 # several words
    ! irdiff $options control.sil 2>error
    grep -o 'error: .*' error
done
