# State beside the parameters is differentiated, warned of or refused, but never dropped silently.
. "$AREA/common.bash"
# report NAME: the messages, and false if it is refused
report() {
    local status=0
    echo "$1:"
    irdiff -f "$1" state.sil -o output 2>messages || status=$?
    grep -oE '(error|warning): .*' messages | sort -u || true
    return $status
}
for name in custom{Array,Table,Dictionary,Object,Existential,Writer} missingConstant constantCopy; do
    report $name
done
for name in missing{Override,Witness,Global} genericDeinit; do
    if report $name; then exit 1; fi
done
for name in thrown factory constant{Property,Global,Initializer} capturesNothing otherObject \
    sameObject readFirst; do
    report $name
    irverify --pass output | irrun -f $name --gradient --at=2,3 | grep gradient
done
