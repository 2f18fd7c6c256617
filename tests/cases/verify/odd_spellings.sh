# What swiftc spells in an unusual way draws no error or warning, and prints back but for blanks.
# needs: swiftc
for mode in -emit-silgen -emit-sil; do
    swiftc $mode -swift-version 6 -parse-as-library -module-name m odd_spellings.swift -o m.sil
    irverify --warnings-as-errors m.sil
    irfmt m.sil | diff -b - m.sil
done
for spelling in '(τ_1_0) -> ()' 'Row<>' @inferredImmutable '@thick Error.Type'; do
    grep -qF "$spelling" m.sil
done
irfmt m.sil -o printed.sil
grep -qF '#Drain.take:  (Drain)' printed.sil
cat >shape.sil <<'END'
sil @f : $@convention(thin) <each T> (Builtin.Word) -> () {
bb0(%0 : $Builtin.Word):
  %1 = dynamic_pack_index %0 of $Pack{/* shape: each T */ repeat ()}
  %2 = alloc_stack $(/* shape: each T */ repeat ())
  unreachable
}
END
irfmt --strip-comments shape.sil -o printed.sil
grep -qF 'Pack{ repeat ()}' printed.sil
grep -qF '$( repeat ())' printed.sil
