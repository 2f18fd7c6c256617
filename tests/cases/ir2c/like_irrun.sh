# needs: cc
# Instructions that swiftc rarely prints, and the bits of constant NaNs, as the interpreter has them.
cat >f.sil <<'SIL'
sil [ossa] @f : $@convention(thin) () -> Int {
bb0:
  %wide = float_literal $Builtin.FPIEEE64, 0xFFF8000000001234
  %narrow = float_literal $Builtin.FPIEEE32, 0x7FC00056
  %high = builtin "bitcast_FPIEEE64_Int64"(%wide) : $Builtin.Int64
  %bits = builtin "bitcast_FPIEEE32_Int32"(%narrow) : $Builtin.Int32
  %low = builtin "zext_Int32_Int64"(%bits) : $Builtin.Int64
  %sum = builtin "add_Int64"(%high, %low) : $Builtin.Int64
  %slot = alloc_stack $Builtin.Int64
  %raw = address_to_pointer %slot to $Builtin.RawPointer
  %one = integer_literal $Builtin.Word, 1
  %token = bind_memory %raw, %one to $*Builtin.Int64
  %place = pointer_to_address %raw to [strict] $*Builtin.Int64
  store %sum to [trivial] %place
  %again = rebind_memory %raw to %token
  %read = load [trivial] %slot
  dealloc_stack %slot
  %same = unchecked_ownership %read
  %result = struct $Int (%same)
  return %result
}
SIL
ir2c -f f f.sil -o f.c
printf '%s\n' 'int main(void) { return printf("value: %lld\n", (long long)f()) < 0; }' >>f.c
"$AREA/compile" native f.c
irrun -f f f.sil
./native
