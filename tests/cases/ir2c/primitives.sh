# needs: cc
# Every integer primitive, at every width, gives what the interpreter gives.
awk 'function emit(text) { print "  %" ++last " = " text; return "%" last }
function builtin(name, operands, type) { return emit("builtin \"" name "\"(" operands ") : $" type) }
function cast(stem, value, from, to) {
    return from == to ? value : builtin(stem "_Int" from "_Int" to, value, "Builtin.Int" to)
}
function mix(value, bits) {
    hash = builtin("mul_Int64", hash ", " prime, "Builtin.Int64")
    hash = builtin("add_Int64", hash ", " cast("zext", value, bits, 64), "Builtin.Int64")
}
function mix_pair(name, operands, bits, pair) {
    pair = builtin(name, operands, "(Builtin.Int" bits ", Builtin.Int1)")
    mix(emit("tuple_extract " pair ", 0"), bits)
    mix(emit("tuple_extract " pair ", 1"), 1)
}
function each(stems, operands, result, list, i) {
    for (i = split(stems, list); i > 0; i--)
        mix(builtin(list[i] "_Int" bits, operands, "Builtin.Int" result), result)
}
BEGIN {
    print "sil [ossa] @f : $@convention(thin) (Int, Int) -> Int {\nbb0(%a : $Int, %b : $Int):"
    a = emit("struct_extract %a, #Int._value")
    b = emit("struct_extract %b, #Int._value")
    hash = prime = emit("integer_literal $Builtin.Int64, 1099511628211")
    yes = emit("integer_literal $Builtin.Int1, -1")
    for (bits = 8; bits <= 64; bits *= 2) {
        type = "Builtin.Int" bits
        x = cast("trunc", a, 64, bits)
        y = cast("trunc", b, 64, bits)
        small = builtin("and_Int" bits, y ", " emit("integer_literal $" type ", 5"), type)
        small = builtin("or_Int" bits, small ", " emit("integer_literal $" type ", 2"), type)
        each("add sub mul and or xor", x ", " y, bits)
        each("udiv urem sdiv srem shl lshr ashr", x ", " small, bits)
        each("cmp_eq cmp_ne cmp_slt cmp_sle cmp_sgt cmp_sge cmp_ult cmp_ule cmp_ugt cmp_uge", x ", " y, 1)
        for (i = split("sadd ssub smul uadd usub umul", stems); i > 0; i--)
            mix_pair(stems[i] "_with_overflow_Int" bits, x ", " y ", " yes, bits)
        for (i = split("s_to_s s_to_u u_to_s u_to_u", stems); i > 0 && bits < 64; i--)
            mix_pair(stems[i] "_checked_trunc_Int64_Int" bits, a, bits)
        mix(cast("sext", x, bits, 64), 64)
        for (i = split("sitofp uitofp", stems); i > 0; i--)
            mix(builtin("bitcast_FPIEEE64_Int64",
                        builtin(stems[i] "_Int" bits "_FPIEEE64", x, "Builtin.FPIEEE64"), "Builtin.Int64"), 64)
    }
    print "  return " emit("struct $Int (" hash ")") "\n}"
}' >f.sil
ir2c -f f f.sil -o f.c
echo 'int main(int count, char **words) {
    return count != 3 || printf("value: %lld\n", (long long)f(atoll(words[1]), atoll(words[2]))) < 0;
}' >>f.c
"$AREA/compile" builtin f.c
sed s/__GNUC__/NO_EXTENSIONS/ f.c >portable.c
"$AREA/compile" portable portable.c
for pair in "0 0" "7 -3" "-128 -1" "200 100" "-40000 40000" "3000000000 -5000000000" \
    "9223372036854775807 2" "-9223372036854775807 -2" "-1 -9223372036854775807"; do
    irrun -f f --at="${pair/ /,}" f.sil >expected
    # shellcheck disable=SC2086 # two arguments
    ./builtin $pair | cmp - expected && ./portable $pair | cmp - expected
    cat expected
done
