# Every option that names a function takes the symbol as `irfmt --list` prints it, with its `@`.
cat >m.sil <<'EOF'
sil_stage canonical
import Builtin
import Swift

sil @$s1m6squareyS2dF : $@convention(thin) (Double) -> Double {
bb0(%0 : $Double):
  %1 = struct_extract %0, #Double._value
  %2 = builtin "fmul_FPIEEE64"(%1, %1) : $Builtin.FPIEEE64
  %3 = struct $Double (%2)
  return %3
}

sil @same : $@convention(thin) (Double) -> Double {
bb0(%0 : $Double):
  return %0
}
EOF
sed 's/  return/  %9 = tuple ()\n&/' m.sil >other.sil
irdiff -f square m.sil | irdiff -f same | irdiff --mode=forward -f square | irdiff --mode=forward -f same >d.sil
{ echo '*** SIL function after  #1, stage Onone, pass 1: Simplify (simplify)'; tail -n +5 m.sil; } >pass.log

# Runs the command with NAME as the symbol, with and without its `@`.
alike() {
    "${@//NAME/$listed}" >with || [ "$1 $?" = 'ircmp 1' ]
    "${@//NAME/${listed#@}}" >without || [ "$1 $?" = 'ircmp 1' ]
    test -s with
    cmp with without
}

irfmt --list m.sil | cut -s -f2 | tee list
for listed in $(<list); do
    alike irfmt -f NAME m.sil
    alike irfmt --list -f NAME pass.log
    alike ircmp -f NAME m.sil other.sil
    alike irdiff -f NAME m.sil
    alike irdiff -f NAME --vjp=NAME=NAMETJrSpSr d.sil
    alike irdiff --mode=forward -f NAME --jvp=NAME=NAMETJfSpSr d.sil
    alike irrun -f NAME --at=3 m.sil
    alike ir2c -f NAME m.sil
    alike irmangle --kind=vjp --wrt=S --results=S NAME
    alike irmangle --remangle NAMETJrSpSr
    alike irdemangle NAMETJrSpSr
done
irmangle --remangle list
irdemangle $(<list) @__swiftmacro_1m1fyyF
