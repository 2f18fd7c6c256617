// --check accepts the compiler's right derivatives, and finds a wrong one.
// needs: swiftc
// run: swiftc -emit-sil -parse-as-library -module-name m $INPUT -o canonical.sil
// run: check() { irrun canonical.sil --check "$@" 2>&1 | grep -oE 'comparisons": [0-9]+|error: .*'; }
// run: check -f loops --at=0.7,4
// run: check -f Spring.energy --at='0.3,{"stiffness":2,"rest":0.1}'
// run: check -f library --at=0.6,1.7
// run: check -f single --at=0.6,1.7
// run: check -f advance --at=0.6,1.7
// run: check -f sloppy --at=3 || echo "exit $?"
import _Differentiation
import Foundation

@differentiable(reverse)
public func loops(_ x: Double, _ n: Int) -> Double {
    var sum = x
    for i in 0..<n { sum = sum * x + Double(i) }
    for i in 1...n where i % 2 == 0 { sum /= x + 1 }
    while sum < 10 { sum *= 1.5 + x }
    return sum
}

public struct Spring: Differentiable {
    var stiffness, rest: Double

    @differentiable(reverse)
    public func energy(_ length: Double) -> Double {
        stiffness * (length - rest) * (length - rest) / 2
    }
}

@differentiable(reverse)
public func library(_ x: Double, _ y: Double) -> Double {
    var sum = sqrt(x) + exp(x) + exp2(x) + expm1(x) + log(x) + log2(x) + log10(x) + log1p(x)
    sum += sin(x) + cos(x) + tan(x) + asin(x) + 2 * acos(x) + atan(x)
    sum -= sinh(y) + cosh(y) + tanh(y) + asinh(y) + acosh(y) + atanh(x) + erf(x) + 2 * erfc(x)
    sum += pow(x, y) + fma(x, y, x) + fmod(y, x) + remainder(y, x) + floor(y) + round(y)
    return -sum + Double.maximum(x, y) + 2 * Double.minimum(x, y) + x.addingProduct(y, y)
}

@differentiable(reverse)
public func single(_ x: Float, _ y: Float) -> Float {
    sin(x) * y.squareRoot() + pow(y, x) / sqrt(x) - Float(Double(y) * 3)
}

@differentiable(reverse)
public func advance(_ position: inout Double, _ speed: Double) {
    position += speed * position
}

public func sloppy(_ x: Double) -> Double { x * x }

@derivative(of: sloppy)
public func sloppyDerivative(_ x: Double) -> (value: Double, pullback: (Double) -> Double) {
    (x * x, { $0 * 2.001 * x })
}
