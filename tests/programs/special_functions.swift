// Densities and activations that use the less common parts of libm.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.37 2.4
import Foundation

public func f(_ x: Double, _ a: Double) -> Double {
    var total = (a - 1) * log(x) - x - lgamma(a) + tgamma(a + x)
    total += asin(x) * acos(x) + tan(x) + sinh(a) + asinh(a) + acosh(a) + atanh(x)
    total += cbrt(a) + exp2(x) + expm1(x) + log10(a) + erfc(x) + M_E * x + M_PI
    total += fmod(7 * a, x) + fmin(x, a) * fmax(x, a) + copysign(x, -a) + fabs(x - a) + fma(x, a, x)
    total +=
        Double.maximum(x, a) + ceil(a) * round(a * x) + (x.sign == .minus ? -a : a) + scalbn(x, 3)
    total +=
        j0(a) * j1(x) + jn(3, a) + y0(x) * y1(a) + yn(2, a * x) + jn(-2, -a)
        + Double(j0(CGFloat(x)))
    return total
}
