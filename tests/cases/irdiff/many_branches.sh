# The output is linear in the input, for branches in a row and for early returns.
. "$AREA/common.bash"
# program COUNT EXIT: each step multiplies by x if x is positive, and else goes to EXIT or onwards
program() {
    awk -v count="$1" -v exit_="$2" 'BEGIN {
        F = "$Builtin.FPIEEE64"
        print "sil [ossa] @f : $@convention(thin) (Double) -> Double {\nbb0(%in : $Double):"
        print "  %x = struct_extract %in, #Double._value\n  br step0(%x)"
        for (i = 0; i < count; i++) {
            print "step" i "(%r" i " : " F "):\n  %k" i " = float_literal " F ", 0x0"
            print "  %c" i " = builtin \"fcmp_ogt_FPIEEE64\"(%r" i ", %k" i ") : $Builtin.Int1"
            print "  cond_br %c" i ", yes" i ", no" i "\nyes" i ":"
            print "  %p" i " = builtin \"fmul_FPIEEE64\"(%r" i ", %x) : " F "\n  br step" i + 1 "(%p" i ")"
            print "no" i ":\n  br step" (exit_ ? count : i + 1) "(%r" i ")"
        }
        print "step" count "(%r : " F "):\n  %out = struct $Double (%r)\n  return %out\n}"
    }' >program.sil
}
for returns_early in 0 1; do
    program 200 $returns_early
    derive program.sil f
    short=$(wc -l <derived.sil)
    program 1000 $returns_early
    derive program.sil f
    (($(wc -l <derived.sil) <= 7 * short))
    irrun -f f --gradient --at=1 derived.sil
    irrun -f f --gradient=forward --at=1 derived.sil
done
