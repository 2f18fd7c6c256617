# Second and third derivatives.
. "$AREA/common.bash"
for name in throughLoop third unconfused calledTwice neverCalled throughGlobal; do
    gradient nested.sil $name 2,3
done

# The file's own code goes on working for each caller, whether they come in one run or in several.
irdiff -f handed nested.sil -o first.sil
gradient first.sil handedAnother 2,3
irrun -f handed --at=2,3 derived.sil
irdiff nested.sil -o filled.sil
irrun -f handedAnother --at=2,3 filled.sil

# Once it is inlined, an earlier run's derivative is differentiated as it stands.
iropt -O filled.sil -o optimised.sil
gradient optimised.sil captured 2,3
