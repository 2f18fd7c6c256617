# -f may be repeated, and the other options apply to each function.
. "$AREA/common.bash"
irdiff -f recursion -f power -f recursion --wrt=0 control.sil | irverify --pass >both.sil
for function in recursion power; do
    irdiff -f $function --wrt=0 control.sil | irrun -f $function --gradient --at=2,3 >alone
    irrun -f $function --gradient --at=2,3 both.sil | diff alone -
done
grep -c '^sil_differentiability_witness .*\[parameters 0\].*\(recursion\|power\)' both.sil
irdiff -f absent -f power control.sil 2>&1 | grep -o 'error: .*' || true
