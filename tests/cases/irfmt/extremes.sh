# Very long or very deep input is read, or refused, without running out of stack or time.
repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}
within_function() {
    printf 'sil @f : $() -> () {\nbb0(%%0 : $Int):\n%s\n  unreachable\n}\n' "$(cat)"
}
outcome() {
    cat >input.sil
    irfmt --operand-types=add input.sil >output.sil 2>errors && echo "$1: read" || echo "$1: exit $?"
}
echo "  %1 = tuple (%0$(repeat ', %0' 100000))" | within_function | outcome operands
echo "  %1 = alloc_stack \$$(repeat '(' 100000)" | within_function | outcome parentheses
echo "  %1 = load $(repeat '[' 100000)" | within_function | outcome brackets
repeat '{' 100000 | within_function | outcome braces
repeat '/*' 100000 | outcome comments
repeat 'sil @f : $() -> () {\n' 20000 | outcome "open functions"
repeat '  %1 = load [a,\n' 20000 | within_function | outcome "open attributes"
awk 'BEGIN { for (i = 100000; i > 0; i--) printf "  %%%d = copy_value %%%d\n", i, i - 1 }' |
    within_function | outcome "uses before definitions"
grep -c 'copy_value %[0-9]* : \$Int' output.sil
