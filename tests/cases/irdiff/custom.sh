# Custom derivatives, from witnesses and from the command line.
. "$AREA/common.bash"
run() {
    irdiff -f "$1" --mode="$2" "${@:3}" custom.sil | irverify --pass >derived.sil
    irrun -f "$1" --gradient="$2" --at=2,3 derived.sil | sed -n "s/^gradient/$*/p"
}
run usesStep reverse
run usesStep forward 2>warnings
grep -o 'warning: .*' warnings
irdiff -f step --wrt=1 custom.sil | irverify --pass | irrun -f step --wrt=1 --gradient --at=2,3
run usesTotal reverse
run usesPlain reverse --vjp=plain=plainVJP
run usesBlend reverse --vjp=blend=blendVJP
grep -c reabstraction_thunk derived.sil
run usesBlend forward --jvp=blend=blendJVP
! irdiff -f usesPlain --vjp=plain=stepVJP custom.sil 2>error
grep -o 'error: .*' error
# iropt leaves a call of a specialised copy, which must keep the generic function's derivative.
iropt --passes=specialise custom.sil -o custom.sil
run usesSame reverse
