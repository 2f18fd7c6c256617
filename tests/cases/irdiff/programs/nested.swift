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
