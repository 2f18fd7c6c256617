// Derivatives that the program takes itself.
import _Differentiation

func throughLoop(_ x: Double, _ y: Double) -> Double {
    gradient(at: x) { t in
        var r = t
        for i in 0..<3 where i != 1 { r *= t * y }
        return r
    }
}
func third(_ x: Double, _ y: Double) -> Double {
    gradient(at: x) { a in gradient(at: a * y) { b in b * b * b * a } }
}
// The inner derivative must not see that its constant varies outside.
func unconfused(_ x: Double, _ y: Double) -> Double { x * gradient(at: y) { t in x + t } }
func calledTwice(_ x: Double, _ y: Double) -> Double {
    let back = pullback(at: x) { t in [t, y].reduce(1) { $0 * $1 * t } }
    return back(1) + back(y)
}
func neverCalled(_ x: Double, _ y: Double) -> Double {
    valueWithPullback(at: x) { t in (0..<3).reduce(y) { r, _ in r * t } }.value
}

// An inner derivative is handed closures by its callers, or finds them in a global.
@inline(never) func slope(of f: @escaping (Double) -> Double, at x: Double) -> Double {
    gradient(at: x) { t in f(t) * t }
}
func handed(_ x: Double, _ y: Double) -> Double { slope(of: { $0 * x }, at: y) }
func handedAnother(_ x: Double, _ y: Double) -> Double { slope(of: { $0 * $0 * x }, at: y) }
var activation: (Double) -> Double = { $0 }
func throughGlobal(_ x: Double, _ y: Double) -> Double {
    activation = { $0 * $0 * x }
    return gradient(at: y) { t in activation(t) }
}
func captured(_ x: Double, _ y: Double) -> Double {
    let scale = { (t: Double) in t * x }
    return gradient(at: y) { t in scale(t) * t }
}
