# Lazy initialisers are differentiated. Deinits are refused where they bear on the derivative.
# needs: cc
. "$AREA/common.bash"
for name in globalObject givenObject anyObject; do
    echo "$name:"
    irdiff -f $name implicit.sil -o output 2>error || echo "exit $?"
    grep -o 'error: .*' error | sort -u
done
for name in lazyConstant lazyOfTable lazyProperty lazyClosure noObject observer; do
    irdiff -f $name implicit.sil | irverify --pass | irrun -f $name --gradient --at=2,3 |
        sed -n "s/^gradient/$name/p"
done
for name in lazyRead lazyWrite lazyStatic lazyOfChangedTable lazyElsewhere; do
    gradient implicit.sil $name 2,3 -1,3
done
{
    ir2c -f lazyElsewhere --name=f derived.sil
    echo 'int main(void) { double g[2]; f_gradient(2, 3, g); printf("C: %g %g\n", g[0], g[1]); }'
} | cc -std=c11 -xc - -lm -o native
./native
