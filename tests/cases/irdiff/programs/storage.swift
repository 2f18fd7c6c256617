// Floats that are not where a type or a derivative seems to say.
import _Differentiation

@propertyWrapper struct Counted<Value> {
    var count = 0
    var wrappedValue: Value
}
struct Wrapped: Differentiable {
    var plain: Double
    @Counted var list: [Double]
}
func wrapped(_ w: Wrapped) -> Double { w.plain * w.list[0] * w.list[1] }

final class Setting { var factor = 1.0 }
var gain = 1.0
func scale(_ x: Double, _ s: Setting) -> Double { x * s.factor * gain }
@derivative(of: scale, wrt: x)
func scaleVJP(_ x: Double, _ s: Setting) -> (value: Double, pullback: (Double) -> Double) {
    let slope = s.factor * gain
    return (x * slope, { $0 * slope })
}
func constantState(_ x: Double, _ y: Double) -> Double { scale(x, Setting()) * y }
func variedObject(_ x: Double, _ y: Double) -> Double {
    let s = Setting()
    s.factor = y
    return scale(x, s)
}
func variedGlobal(_ x: Double, _ y: Double) -> Double {
    gain = y
    return scale(x, Setting())
}

struct Token: ~Copyable {
    let value: Double
    deinit { gain *= value }
}
func throughToken(_ x: Double, _ y: Double) -> Double {
    do { _ = Token(value: x) }
    return gain * y
}

func throughFloat(_ x: Double, _ y: Double) -> Double { Double(Float(x) * Float(y)) }
func throughOptional(_ x: Double, _ y: Double) -> Double { Optional(x)! * y }

func asDouble<T>(_ value: T) -> Double { value as? Double ?? 1 }
func forced<T>(_ value: T) -> Double { value as! Double }
func throughCasts(_ x: Double, _ y: Double) -> Double { asDouble(x) * asDouble(3) * forced(y) }
