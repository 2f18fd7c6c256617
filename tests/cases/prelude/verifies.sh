# The whole prelude, as the build has lowered it, is valid SIL.
prelude=$(dirname "$(command -v irverify)")/src/prelude/prelude.sil
test "$(grep -c '^sil ' "$prelude")" -gt 2000
irverify "$prelude"
