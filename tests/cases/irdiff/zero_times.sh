# In a derivative zero times anything is zero, whichever comes first, at any order and in C.
# needs: swiftc cc
swiftc -emit-silgen -parse-as-library -module-name m zero_times.swift -o m.sil
for name in untaken sentinel masked saturated vanished steep second singular; do
    irdiff -f $name m.sil | irdiff -f $name --mode=forward >derived.sil
    for mode in reverse forward; do
        irrun -f $name --gradient=$mode --at=3,2 derived.sil | sed -n "s/^gradient/$name $mode/p"
    done
    {
        ir2c -f $name --name=f derived.sil
        printf '%s\n' 'int main(void) { double g[2]; f_gradient(3, 2, g);' \
            'printf("C: %g %g\n", g[0] + 0.0, isnan(g[1]) ? NAN : g[1]); }'
    } | cc -std=c11 -xc - -lm -o native
    ./native
done
