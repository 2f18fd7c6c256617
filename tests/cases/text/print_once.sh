# A derivative prints what the function prints, once: not again from a pullback or a replayed loop.
# needs: swiftc
cat >m.swift <<'END'
public func f(_ x: Double, _ y: Double) -> Double {
    var sum = 0.0
    for i in 1...2 {
        let term = x * Double(i) * y
        print("term \(i):", term)
        sum += term * term
    }
    return sum * Double(Int("5")!) / 10
}
END
swiftc -emit-silgen m.swift -o m.sil
irdiff -f f --mode=forward m.sil | irrun -f f --gradient=forward --check --at=1.5,2 2>&1 | grep -v check
irdiff -f f --checkpoint m.sil 2>warnings >reverse.sil
grep -c 'this loop is taped whole' warnings
irverify --pass reverse.sil | irrun -f f --gradient --at=1.5,2 2>&1
{
    echo '#define SIL_PRINT(byte) putchar((byte) == 58 ? 61 : (byte))'
    ir2c -f f reverse.sil
    printf '%s\n' 'int main(void) { double g[2]; f_gradient(1.5, 2, g); printf("%g\n", g[0]); }'
} | cc -std=c11 -xc - -lm -o native
./native
