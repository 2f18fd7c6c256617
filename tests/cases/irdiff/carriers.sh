# No derivative gets past @noDerivative or withoutDerivative(at:), whatever carries it.
. "$AREA/common.bash"
run() {
    derive carriers.sil "$1"
    for mode in reverse forward; do
        irrun -f "$1" --gradient=$mode --at=2,3 derived.sil | sed -n "s/^gradient/$1/p"
    done | uniq
}
for name in throwing indirectly thrown asValue chosen mapped written appended ticked read modified \
    witnessed stored boxed boxedPart optional keyed sliced inner measured idleObject mixed \
    mixedOptional existential existentialPart erased element looped lent lentByAccessor; do
    run $name
done
for name in object objects objectPart objectArgument subclass heldObject failure \
    closure closurePart; do
    status=0
    irdiff -f $name carriers.sil >derived.sil 2>messages || status=$?
    echo "$name $status: $(grep -o -m1 '\(error\|warning\): .*' messages | cut -d: -f1,2)"
done
iropt -O carriers.sil -o carriers.sil
for name in throwing thrown asValue chosen mapped written read modified stored boxed sliced inner \
    existentialPart element looped lent lentByAccessor; do
    run $name
done
