// Mirrors, key paths to closures and through dynamic members, `dynamic` functions and enums' sizes.
// run: $AREA/../prelude/agree_and_differentiable $INPUT
// needs: swiftc

import Foundation
import Observation
import Synchronization

indirect enum Term {
    case none
    case one(Double)
    case pair(left: Double, Term)
}
class Layer: Identifiable { var bias = 0.5 }
final class Dense: Layer { var weights: [Double] = [] }
struct Model {
    var name = "m"
    var activation: (Double) -> Double = tanh
    var layer: Layer
    var deep: [[[[[[[any Equatable]]]]]]]
    var rest: (scale: Double?, Term, [String: Double])
}

func digest(_ mirror: Mirror) -> Double {
    let styles: [Mirror.DisplayStyle?] = [.struct, .class, .enum, .tuple, .optional, .collection]
    let own = Double(styles.firstIndex(of: mirror.displayStyle) ?? 9)
    return mirror.children.reduce(own + (mirror.superclassMirror.map(digest) ?? 0)) {
        let label = Double($1.label?.utf8.reduce(0) { $0 + Int($1) } ?? 0) / 100
        return $0 / 2 + label * ($1.value as? Double ?? 1) + digest(Mirror(reflecting: $1.value))
    }
}

public func mirrors(_ x: Double, _ y: Double) -> Double {
    let dense = Dense()
    (dense.bias, dense.weights) = (x * y, [x, y * y])
    let model = Model(
        layer: dense, deep: [[[[[[[x]]]]]]], rest: (y, .pair(left: x * x, .one(y)), ["k": x]))
    let isDense =
        Mirror(reflecting: model.layer).subjectType == Dense.self
        && "\(type(of: model.layer))" == "Dense"
    return digest(Mirror(reflecting: model)) + digest(Mirror(reflecting: Term.none))
        + (isDense && dense.id == model.layer.id && dense.id != Layer().id ? x : y)
}

struct Rule<T> {
    var force: (T) -> T
    var limit: ((T) -> T)?
    var trail: [T] = []
}

@dynamicMemberLookup final class Shared<T> {
    var value: T
    init(_ value: T) { self.value = value }
    subscript<U>(dynamicMember path: WritableKeyPath<T, U>) -> U {
        get { value[keyPath: path] }
        set { value[keyPath: path] = newValue }
    }
}

func force<T>(of rule: Rule<T>) -> (T) -> T { rule[keyPath: \.force] }

public func paths(_ x: Double, _ y: Double) -> Double {
    let rule = Shared(Rule<Double>(force: { -$0 }))
    rule.force = { y * $0 * $0 }
    rule.limit = { $0 * x }
    rule.trail.append(rule.force(x))
    let pair: (g: (Double) -> Double, n: Int) = ({ $0 / x }, 1)
    let limit = [rule.value].compactMap(\.limit)[0]
    return rule.trail.reduce(limit(y), +) + force(of: rule.value)(2) + pair[keyPath: \.g](y)
}

dynamic func kept(_ x: Double) -> Double { x * x }
dynamic func replaced(_ x: Double) -> Double { 3 * x }
@_dynamicReplacement(for:replaced(_:)) func replacing(_ x: Double) -> Double { replaced(x) * x }
class Gain { dynamic func of(_ x: Double) -> Double { x } }
extension Gain {
    @_dynamicReplacement(for:of(_:)) func doubled(_ x: Double) -> Double { 2 * of(x) }
}

public func dynamics(_ x: Double, _ y: Double) -> Double { kept(x) * replaced(y) + Gain().of(x) }

enum Single { case only }
enum Axis { case x, y, z }
enum Bound {
    case free, fixed
    case at(Float)
}
enum Shape {
    case point
    case circle(Float)
    case box(Double, Double)
}
enum Either<A, B> {
    case left(A)
    case right(B)
}

func size<T>(_: T.Type) -> Int {
    MemoryLayout<T>.size + 3 * MemoryLayout<T>.stride + 7 * MemoryLayout<T>.alignment
}

public func sizes(_ x: Double, _ y: Double) -> Double {
    let all = [
        size(Single.self), size(Axis.self), size(Axis??.self), size(Bound.self), size(Bound?.self),
        size(Shape.self), size(Shape?.self), size(Double??.self), size(Bool?.self),
        size((Double, Bool)?.self), size(Layer??.self), size([Int]?.self),
        size(UnsafePointer<Int>?.self), size(UnsafePointer<Int>??.self), size(Float16?.self),
        size(Either<Int8, Double>.self), size(Either<Int8, Double>?.self),
    ]
    return all.reduce(x) { $0 * y + Double($1) }
}

@Observable final class Tank { var level = 0.5 }

public func guarded(_ x: Double, _ y: Double) -> Double {
    let (tank, queue) = (Tank(), DispatchQueue(label: "sums"))
    let totals = Mutex([x])
    queue.sync { tank.level *= x }
    tank.level = queue.sync { tank.level * y }
    totals.withLock { $0.append(tank.level) }
    return totals.withLock { $0.reduce(y, *) }
}

class Data<T> {
    var value: T
    init(_ value: T) { self.value = value }
    func read() -> T { value }
}

public func namesakes(_ x: Double, _ y: Double) -> Double {
    struct IndexSet { var first, last: Double }
    struct Clock { var time: Double }
    return Data(IndexSet(first: x, last: Clock(time: x).time * y)).read().last
}

public func others(_ x: Double, _ y: Double) -> Double {
    let (lock, start) = (NSRecursiveLock(), Date(timeIntervalSinceReferenceDate: x))
    var total = (start + x * y).timeIntervalSinceReferenceDate * Double(Float16(0.1))
    DispatchQueue.concurrentPerform(iterations: 2) { i in
        lock.withLock { total += i == 0 ? x * x : 0 }
    }
    return withUnsafeTemporaryAllocation(of: Double.self, capacity: 2) {
        $0.initialize(from: [total, y]).index == 2 ? $0[0] * $0[1] : 0
    }
}
