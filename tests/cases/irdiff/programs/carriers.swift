// The ways in which a derivative might get past @noDerivative and withoutDerivative(at:).
import _Differentiation

struct Failure: Error { var size: Double }
@noDerivative func square(_ v: Double) -> Double { v * v }
@noDerivative func checked(_ v: Double) throws -> Double { v * v }
@noDerivative func generic<T>(_ v: T) throws -> T { v }
@noDerivative func failing(_ v: Double) throws(Failure) { throw Failure(size: v * v) }
@noDerivative func write(_ v: Double, to w: inout Double) { w = v * v }
@noDerivative func fill<T>(_ v: T, into w: inout [T]) { w.append(v) }
@noDerivative var global = 0.0

struct Cell {
    var w: Double
    var count = 0
    @noDerivative mutating func tick() { count += 1 }
    @noDerivative var lent: Double {
        _read { yield w }
        _modify { yield &w }
    }
}
protocol Valued { var value: Double { get } }
protocol Settable { var value: Double { get set } }
struct Held: Valued, Settable { var value: Double }
struct Computed: Valued {
    var w: Double
    @noDerivative var value: Double { w * w }
}
struct Mixed {
    var w: Double
    var any: any Valued
}
indirect enum Tree {
    case leaf(Double)
    case pair(Tree, Tree)
    case many([Tree], [Double])
    var sum: Double {
        switch self {
        case .leaf(let v): return v
        case .pair(let a, let b): return a.sum + b.sum
        case .many(let trees, let values): return trees[0].sum + values[0]
        }
    }
}
final class Box {
    var w: Double
    var size = 3
    init(_ w: Double) { self.w = w }
}
class Base {}
final class Derived: Base { var w = 0.0 }
struct Frozen<T> { @noDerivative var part: T }
struct Wrapped: Settable {
    var inner: [any Settable]
    var value: Double {
        get { inner[0].value }
        set { inner[0].value = newValue }
    }
}
class Statistics {
    @noDerivative var last = 1.0
    @noDerivative var all = [1.0]
}
@noDerivative var history = [1.0]
func scale(_ v: inout Double, by factor: Double) -> Double {
    v *= factor
    return v
}
func exchange(_ v: inout Double) -> Double { v }

// Each of these has the gradient (9, 0) at (2, 3).
public func throwing(_ x: Double, _ y: Double) -> Double { try! x * checked(y) }
public func indirectly(_ x: Double, _ y: Double) -> Double { try! x * generic(y * y) }
public func thrown(_ x: Double, _ y: Double) -> Double {
    do { try failing(y) } catch { return x * error.size }
    return 0
}
public func asValue(_ x: Double, _ y: Double) -> Double {
    let g = square
    return x * g(y)
}
public func chosen(_ x: Double, _ y: Double) -> Double {
    let all: [(Double) -> Double] = [square, { $0 }]
    return all[1](x) * all[0](y)
}
public func mapped(_ x: Double, _ y: Double) -> Double {
    x * [y * y].map(withoutDerivative(at:))[0]
}
public func written(_ x: Double, _ y: Double) -> Double {
    var w = 0.0
    write(y, to: &w)
    return x * w
}
public func appended(_ x: Double, _ y: Double) -> Double {
    var all = [x]
    fill(y * y, into: &all)
    return all[0] * all[1]
}
public func ticked(_ x: Double, _ y: Double) -> Double {
    var cell = Cell(w: x)
    cell.tick()
    return cell.w * square(y)
}
public func read(_ x: Double, _ y: Double) -> Double { x * Cell(w: y * y).lent }
public func modified(_ x: Double, _ y: Double) -> Double {
    var cell = Cell(w: y)
    let first = exchange(&cell.lent)
    cell.lent += y - first
    return x * first * cell.w
}
public func witnessed(_ x: Double, _ y: Double) -> Double {
    let any: any Valued = Computed(w: y)
    return x * any.value
}
public func stored(_ x: Double, _ y: Double) -> Double {
    global = y * y
    return x * global
}
public func boxed(_ x: Double, _ y: Double) -> Double {
    let tree = Tree.pair(.leaf(y * y - 2 * y), .many([.leaf(y)], [y]))
    return Tree.leaf(x).sum * withoutDerivative(at: tree).sum
}
public func boxedPart(_ x: Double, _ y: Double) -> Double {
    x * Frozen(part: Tree.leaf(y * y)).part.sum
}
public func optional(_ x: Double, _ y: Double) -> Double {
    x * withoutDerivative(at: [Optional(Tree.leaf(y * y))])[0]!.sum
}
public func keyed(_ x: Double, _ y: Double) -> Double { x * withoutDerivative(at: [1: y * y])[1]! }
public func sliced(_ x: Double, _ y: Double) -> Double {
    x * withoutDerivative(at: [x, y * y][1...])[1]
}
public func inner(_ x: Double, _ y: Double) -> Double {
    let g = square
    return gradient(at: x) { $0 * $0 * g(y) / 2 }
}
public func measured(_ x: Double, _ y: Double) -> Double {
    let box = Box(x)
    return box.w * Double(withoutDerivative(at: box).size) * withoutDerivative(at: y)
}
public func idleObject(_ x: Double, _ y: Double) -> Double {
    x * Frozen(part: Box(square(y))).part.w
}
public func mixed(_ x: Double, _ y: Double) -> Double {
    x * withoutDerivative(at: Mixed(w: y * y, any: Held(value: 1))).w
}
public func mixedOptional(_ x: Double, _ y: Double) -> Double {
    x * withoutDerivative(at: [Optional(Mixed(w: y * y, any: Held(value: 1)))])[0]!.w
}
public func existential(_ x: Double, _ y: Double) -> Double {
    let all: [any Settable] = [Held(value: x), Wrapped(inner: [Held(value: y * y)])]
    return all[0].value * withoutDerivative(at: all)[1].value
}
public func existentialPart(_ x: Double, _ y: Double) -> Double {
    var frozen = Frozen<any Settable>(part: Held(value: y))
    frozen.part.value *= y
    return x * frozen.part.value
}
public func erased(_ x: Double, _ y: Double) -> Double {
    x * (withoutDerivative(at: [y * y] as Any) as! [Double])[0]
}
public func element(_ x: Double, _ y: Double) -> Double {
    var frozen = Frozen(part: [1.0])
    frozen.part[0] = y
    history[0] = y
    return x * frozen.part[0] * history[0]
}
@inline(never) func repeatedly(_ frozen: inout Frozen<Double>, _ y: Double) -> Double {
    var sum = 0.0
    for _ in 0..<4 {
        sum += frozen.part
        frozen.part = y
    }
    return sum
}
public func looped(_ x: Double, _ y: Double) -> Double {
    var frozen = Frozen(part: 0.0)
    return x * repeatedly(&frozen, y)
}
// A function that is lent a constant has a plain variable, whether or not it is inlined.
public func lent(_ x: Double, _ y: Double) -> Double {
    var frozen = Frozen(part: y * y)
    return scale(&frozen.part, by: x) + frozen.part
}
public func lentByAccessor(_ x: Double, _ y: Double) -> Double {
    let statistics = Statistics()
    statistics.last = y
    return scale(&statistics.last, by: x) + scale(&statistics.all[0], by: x) * statistics.last
}

// These would have to copy what is shared, and are refused or warned of.
public func object(_ x: Double, _ y: Double) -> Double { x * withoutDerivative(at: Box(y)).w }
public func objects(_ x: Double, _ y: Double) -> Double { x * withoutDerivative(at: [Box(y)])[0].w }
public func objectPart(_ x: Double, _ y: Double) -> Double { x * Frozen(part: Box(y)).part.w }
@noDerivative func unpack(_ box: Box, to w: inout Double) { w = box.w }
public func objectArgument(_ x: Double, _ y: Double) -> Double {
    var w = 0.0
    unpack(Box(y), to: &w)
    return x * w
}
public func subclass(_ x: Double, _ y: Double) -> Double {
    let derived = Derived()
    derived.w = y
    return x * (withoutDerivative(at: derived as Base) as! Derived).w
}
protocol Holding { var w: Double { get } }
extension Box: Holding {}
public func heldObject(_ x: Double, _ y: Double) -> Double {
    x * withoutDerivative(at: Box(y) as any Holding).w
}
public func failure(_ x: Double, _ y: Double) -> Double {
    x * (withoutDerivative(at: Failure(size: y) as any Error) as! Failure).size
}
public func closure(_ x: Double, _ y: Double) -> Double { x * withoutDerivative(at: { y })() }
public func closurePart(_ x: Double, _ y: Double) -> Double { x * Frozen(part: { y }).part() }
