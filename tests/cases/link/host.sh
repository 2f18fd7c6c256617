# The host's random numbers and clock, and what cannot come from it.
# needs: swiftc
swiftc -suppress-warnings -emit-silgen -parse-as-library -module-name m host.swift -o m.sil
irverify m.sil
irrun -f faults --at="$(date +%s)" m.sil
for flag in --mode=forward --checkpoint; do
    irdiff -f noisy $flag m.sil -o d.sil 2>warnings
    irrun -f noisy --check --at=2 d.sil >checked
done
irdiff -f half m.sil | irrun -f half --gradient --at=0.1

cat >main.c <<'END'
int main(void)
{
    double slope, value = noisy_gradient(2, &slope);

    printf("%d %d %d %d\n", (int)faults((double)time(NULL)), fabs(value - 2 * slope) < 1e-12,
           fabs(slope - 0.5) < 0.05, noisy(2) != noisy(2));
}
END
ir2c -f noisy -f faults d.sil -o d.c
for flag in -DUNUSED '-DSIL_RANDOM()=((uint64_t)random() << 33 ^ (uint64_t)random() << 2 ^ random())'; do
    cat d.c main.c | cc "$flag" -xc - -lm -o native
    ./native
done

irdiff -f complain m.sil -o d.sil 2>warnings
irrun -f complain --gradient --at=3 d.sil 2>&1
{ ir2c -f complain d.sil; echo 'int main(void) { double g; complain_gradient(3, &g); }'; } |
    cc -xc - -lm -o native
./native 2>errors
sed 's/^/error: /' errors

for command in 'irrun -f complain --at=-1' 'irrun -f bridged' \
    'irrun -f pointer --at=[1]' 'irdiff -f pointer' 'ir2c -f pointer' \
    'irrun -f unmeasured' 'ir2c -f unmeasured'; do
    { $command m.sil || true; } 2>&1 | grep -oE '(error: |note: a pointer).*'
done
