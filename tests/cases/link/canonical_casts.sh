# needs: swiftc
swiftc -emit-sil -parse-as-library -module-name m canonical_casts.swift -o m.sil
ir2c -f f m.sil -o f.c
printf '%s\n' 'int main(void) { return printf("C: %g %g\n", f(1), f(-1)) < 0; }' >>f.c
"$AREA/../ir2c/compile" native f.c
./native
irrun -f f --at=1 m.sil
irrun -f f --at=-1 m.sil
