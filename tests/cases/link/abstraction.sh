# needs: swiftc
"$AREA/../prelude/agree" abstraction.swift
iropt --passes=fold,simplify-cfg,mem2reg --verify-each rows.sil | irrun -f rows
swiftc -suppress-warnings -emit-sil -parse-as-library -module-name m rows.swift | irrun -f rows
irdiff -f all rows.sil | irdiff -f all --mode=forward | irverify --pass >both.sil
irrun -f all --gradient --check --at=1.5 both.sil | head -2
{
    ir2c -f all --name=f both.sil
    printf '%s\n' 'int main(void) { double g, value = f_gradient(1.5, &g);' \
        'printf("C: %g %g\n", value, g); }'
} | cc -std=c11 -xc - -lm -o native
./native
