# --link supplies a missing function.
. "$AREA/common.bash"
cat >library.sil <<'SIL'
sil [ossa] @elsewhere : $@convention(thin) (Double) -> Double {
bb0(%0 : $Double):
  return %0
}
SIL
irdiff -f chain --link=library.sil refused.sil | irverify --pass | irrun -f chain --link=library.sil --gradient --at=2
