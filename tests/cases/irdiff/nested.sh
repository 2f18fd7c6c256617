# Second and third derivatives.
. "$AREA/common.bash"
for name in throughLoop third unconfused calledTwice neverCalled; do
    gradient nested.sil $name 2,3
done
