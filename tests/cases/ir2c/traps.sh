# needs: cc
# Overflow and bounds checks stay, a message stays text, and SIL_TRAP takes them over.
cat >f.sil <<'SIL'
sil @_array_read : $@convention(thin) <T> (Builtin.Int64, @guaranteed Array<T>) -> @out T

sil [ossa] @f : $@convention(thin) (@guaranteed Array<Double>, Int) -> Double {
bb0(%0 : @guaranteed $Array<Double>, %1 : $Int):
  %2 = struct_extract %1, #Int._value
  %3 = integer_literal $Builtin.Int1, -1
  %4 = builtin "sadd_with_overflow_Int64"(%2, %2, %3) : $(Builtin.Int64, Builtin.Int1)
  (%5, %6) = destructure_tuple %4
  cond_fail %6, "overflow */ \"%s\" ??/ \u{e9}\\"
  %8 = alloc_stack $Double
  %9 = function_ref @_array_read : $@convention(thin) <T> (Builtin.Int64, @guaranteed Array<T>) -> @out T
  %10 = apply %9<Double>(%8, %5, %0) : $@convention(thin) <T> (Builtin.Int64, @guaranteed Array<T>) -> @out T
  %11 = load [trivial] %8
  dealloc_stack %8
  return %11
}
SIL
{
    echo '#define SIL_TRAP(message) ((void)puts(message), (void)fflush(stdout), _Exit(3))'
    ir2c -f f f.sil
    echo 'int main(int count, char **words) {
        printf("%g\n", f((f_Array_Double){(double[]){1, 2, 3}, 3}, atoll(words[count - 1])));
    }'
} >f.c
"$AREA/compile" f f.c
for index in 1 2 -1 9000000000000000000; do
    ./f $index || echo "exit $?"
done
