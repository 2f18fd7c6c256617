# The tools that transform SIL refuse what does not verify: in the file, in a function that is
# exempt from irverify, and in a linked file.
type='$@convention(thin) (Double) -> Double'
cat >invalid.sil <<END
sil [ossa] @f : $type {
bb0(%0 : \$Double):
  %1 = tuple ()
  return %1
}
END
sed 's/\[ossa\]/[_semantics "sil.verify_none"] &/' invalid.sil >exempt.sil
irverify exempt.sil
cat >caller.sil <<END
sil @f : $type
sil [ossa] @g : $type {
bb0(%0 : \$Double):
  %1 = function_ref @f : $type
  %2 = apply %1(%0) : $type
  return %2
}
END

refused() {
    "$@" 2>errors && exit 1
    echo "$* ($?): $(head -n 1 errors)"
}
for file in invalid.sil exempt.sil; do
    refused irdiff -f f $file
    refused iropt -O $file
    refused ir2c -f f $file
done
refused irdiff -f g --link invalid.sil caller.sil
refused ir2c -f g --link invalid.sil caller.sil
