# Functions as values.
. "$AREA/common.bash"
for name in bundled twoVariables trained customInside; do
    gradient functions.sil $name 2,3
done
irdiff -f oneVariable functions.sil 2>&1 | grep -o 'error: .*' || true
