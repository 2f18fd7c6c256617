// What the derivative cannot see: missing bodies, changes beside a custom derivative, and rounding.
import _Differentiation

@_silgen_name("pick") func pick<T>(_ values: [T]) -> T
@_silgen_name("shift") func shift<T>(_ values: inout [T])
@_silgen_name("record") func record(_ count: Int)
@_silgen_name("perform") func perform(_ body: () -> Double) -> Double
func picked(_ x: Double, _ y: Double) -> Double { x + pick([y, x]) }
func logged(_ count: Int) {
    if count > 0 { logged(count - 1) }
    record(count)
}
func several(_ x: Double, _ y: Double) -> Double {
    var values = [x, y]
    logged(2)
    shift(&values)
    return pick(values)
}
func onlyLogged(_ x: Double, _ y: Double) -> Double {
    logged(pick([1]))
    return x * y
}
var shared = 0.0
func calledBack(_ x: Double, _ y: Double) -> Double {
    shared = x
    return y * perform { shared }
}

final class Cell: Differentiable {
    var value: Double
    init(_ value: Double) { self.value = value }
}
func bump(_ cell: Cell) -> Double {
    cell.value *= 3
    return cell.value
}
@derivative(of: bump)
func bumpVJP(_ cell: Cell) -> (value: Double, pullback: (Double) -> Cell.TangentVector) {
    (bump(cell), { .init(value: 3 * $0) })
}
func peek(_ cell: Cell) -> Double { cell.value * 3 }
@derivative(of: peek)
func peekVJP(_ cell: Cell) -> (value: Double, pullback: (Double) -> Cell.TangentVector) {
    (peek(cell), { .init(value: 3 * $0) })
}
func bumped(_ x: Double, _ y: Double) -> Double {
    let cell = Cell(x)
    return bump(cell) * y + cell.value
}
func peeked(_ x: Double, _ y: Double) -> Double {
    let cell = Cell(x)
    return peek(cell) * y + cell.value
}

func coarse(_ x: Double, _ depth: Int) -> Double {
    depth == 0 ? (x * 8).rounded(.down) / 8 : coarse(x, depth - 1)
}
func stepped(_ x: Double, _ y: Double) -> Double { coarse(x, 1) * coarse(y, 2) }
func truncated(_ x: Double, _ y: Double) -> Double { Double(Int(x * y)) }
func steppedArray(_ x: Double, _ y: Double) -> [Double] { [x.rounded(), y.rounded()] }
func steppedSum(_ x: [Double]) -> Double { x.map { $0.rounded() }.reduce(0, +) }
func fraction(_ x: Double, _ y: Double) -> Double { (x - coarse(x, 1)) * y.rounded() }
func unrelated(_ x: Double, _ y: Double) -> Double { x < y ? 1 : 2 }

protocol Source { static var current: Double { get } }
enum Shared: Source { static var current: Double { shared } }
@_silgen_name("ask") func ask<T: Source>(_ type: T.Type) -> Double
func witnessed(_ x: Double, _ y: Double) -> Double {
    shared = x
    return y * ask(Shared.self)
}
@_silgen_name("same") func same<T>(_ values: [T]) -> [T]
@derivative(of: same)
func sameVJP<T: Differentiable>(
    _ values: [T]
) -> (value: [T], pullback: ([T].TangentVector) -> [T].TangentVector) { (values, { $0 }) }
func genericCustom(_ x: Double, _ y: Double) -> Double { same([x, y])[0] }

protocol Counted { func count() -> Int }
struct Pair: Counted { func count() -> Int { 2 } }
func size<T: Counted>(_ value: T) -> Int { value.count() }
func counted(_ x: Double) -> Double { x * Double(size(Pair())) }
