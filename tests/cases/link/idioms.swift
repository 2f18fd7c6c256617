// Key paths to closures, `dynamic` functions, enums' sizes, locks, and local and namesake types.
// run: $AREA/../prelude/agree_and_differentiable $INPUT
// needs: swiftc

import Foundation
import Observation
import Synchronization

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

func paths(_ x: Double, _ y: Double) -> Double {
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

func dynamics(_ x: Double, _ y: Double) -> Double { kept(x) * replaced(y) + Gain().of(x) }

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

func sizes(_ x: Double, _ y: Double) -> Double {
    let all = [
        size(Single.self), size(Axis.self), size(Axis??.self), size(Bound.self), size(Bound?.self),
        size(Shape.self), size(Shape?.self), size(Double??.self), size(Bool?.self),
        size((Double, Bool)?.self), size(Gain??.self), size([Int]?.self),
        size(UnsafePointer<Int>?.self), size(UnsafePointer<Int>??.self), size(Float16?.self),
        size(Either<Int8, Double>.self), size(Either<Int8, Double>?.self),
    ]
    return all.reduce(x) { $0 * y + Double($1) }
}

@Observable final class Tank { var level = 0.5 }

func guarded(_ x: Double, _ y: Double) -> Double {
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

func namesakes(_ x: Double, _ y: Double) -> Double {
    struct IndexSet { var first, last: Double }
    struct Clock { var time: Double }
    return Data(IndexSet(first: x, last: Clock(time: x).time * y)).read().last
}

let calls = Atomic(0)
enum Context { @TaskLocal static var scale = 1.0 }

func counted(_ x: Double, _ y: Double) -> Double {
    let (gate, buffer) = (
        DispatchSemaphore(value: 1), UnsafeMutableBufferPointer<Double>.allocate(capacity: 2)
    )
    defer { buffer.deallocate() }
    buffer.initialize(repeating: 0)
    buffer.assign(repeating: x)
    buffer.baseAddress!.assign(from: [x * y], count: 1)
    buffer.baseAddress!.moveAssign(from: buffer.baseAddress! + 1, count: 0)
    gate.wait()
    calls.store(2, ordering: .relaxed)
    let count =
        calls.add(3, ordering: .relaxed).oldValue + calls.load(ordering: .acquiring) + gate.signal()
    return Context.$scale.withValue(y) { buffer[0] * buffer[1] * Context.scale } * Context.scale
        * Double(count)
}

func locals(_ x: Double, _ y: Double) -> Double {
    struct Sample {
        var first: Double
        lazy var mean = (first + last) / 2
        var last: Double
    }
    enum Token {
        case value(Double)
        case map(([Double], Int) -> [Double])
    }
    var sample = Sample(first: x, last: x * y)
    let tokens: [Token] = [.value(sample.mean), .map { [$0[$1] * y] }]
    sample.first = 0
    return tokens.reduce([Double]()) {
        switch $1 {
        case .value(let value): $0 + [value]
        case .map(let change): change($0, 0)
        }
    }[0] * sample.mean
}

func others(_ x: Double, _ y: Double) -> Double {
    let (lock, start) = (NSRecursiveLock(), Date(timeIntervalSinceReferenceDate: x))
    var total = (start + x * y).timeIntervalSinceReferenceDate * Double(Float16(0.1))
    DispatchQueue.concurrentPerform(iterations: 2) { i in
        lock.withLock { total += i == 0 ? x * x : 0 }
    }
    return withUnsafeTemporaryAllocation(of: Double.self, capacity: 2) {
        $0.initialize(from: [total, y]).index == 2 ? $0[0] * $0[1] : 0
    }
}

public func all(_ x: Double, _ y: Double) -> Double {
    let parts = [
        paths(x, y), dynamics(x, y), sizes(x, y), guarded(x, y), namesakes(x, y), counted(x, y),
        locals(x, y), others(x, y),
    ]
    return parts.reduce(0) { $0 * 0.75 + $1 }
}
