# The functions that a witness names have Swift's names and types.
. "$AREA/common.bash"
irdiff accessors.sil | irdiff --mode=forward | irverify --pass | grep -E '^  (jvp|vjp):'
for name in Pair.first.modify Pair.first.getter Pair.first.setter; do
    derive accessors.sil $name
    grep '^sil .*firstSdv.TJp' derived.sil | grep -o '@.*' # with nothing captured
done
derive heap.sil rows
grep -E '^  (jvp|vjp):' derived.sil
