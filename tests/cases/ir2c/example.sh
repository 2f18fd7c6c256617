# needs: cc
# The example fits its model, with and without iropt.
for optimiser in cat "iropt -O"; do
    irdiff -f loss "$SRCDIR/examples/fit/model.sil" | $optimiser |
        ir2c -f loss --header=loss.h -o loss.c
    "$AREA/compile" fit "$SRCDIR/examples/fit/fit.c" loss.c
    ./fit
done
