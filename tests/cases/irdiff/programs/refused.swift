// What has no derivative.
@_silgen_name("elsewhere") func elsewhere(_ x: Double) -> Double
func inner(_ x: Double) -> Double { elsewhere(x) * x }
func outer(_ x: Double, _ n: Int) -> Double { n == 0 ? inner(x) : outer(x * x, n - 1) }
func chain(_ x: Double) -> Double { outer(x, 2) }
func inactive(_ x: Double) -> Double { x * elsewhere(2) }
func bits(_ x: Double) -> Double { Double(bitPattern: x.bitPattern) }
func hidden(_ x: Double) -> Double { (x as Any) as! Double }
func given(_ x: Double, _ g: (Double) -> Double) -> Double { g(x) }
var leaked = 0.0
final class Leaker {
    let value: Double
    init(_ value: Double) { self.value = value }
    deinit { leaked += value }
}
func throughDeinit(_ x: Double) -> Double {
    _ = Leaker(x)
    return leaked
}
func counted(_ n: Int) -> Int { n }
protocol Holder { var held: Double { get } }
struct Generic<T>: Holder { var held: Double }
func opened(_ x: Double) -> Double { (Generic<Int>(held: x) as any Holder).held }
func localType(_ x: Double) -> Double {
    struct Point { var a: Double }
    return Point(a: x).a
}
func localCase(_ x: Double) -> Double {
    enum Choice { case some(Double) }
    switch Choice.some(x) {
    case .some(let value): return value
    }
}
