# An unknown attribute of an argument is kept, and costs only the checks of its own function.
cat >later.sil <<'END'
sil [ossa] @later : $@convention(thin) (Int, @owned Builtin.NativeObject) -> () {
bb0(%0 : $Int, %1 : @novel @adopted $Builtin.NativeObject):
  destroy_value %1
  %2 = tuple ()
  return %2
}

sil [ossa] @leaky : $@convention(thin) (@owned Builtin.NativeObject) -> () {
bb0(%0 : @owned $Builtin.NativeObject):
  %1 = tuple ()
  return %1
}
END
irfmt later.sil 2>/dev/null | diff later.sil -
irverify later.sil 2>&1 | grep -E ': (warning|error):' || true
irfmt -f later later.sil 2>/dev/null | iropt -O 2>&1 | grep ': error:' || true
