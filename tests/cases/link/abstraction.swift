// Opaque result types, casts of collections, and a default that stands for one case.
protocol Valued { var value: Double { get set } }
struct Plain: Valued { var value: Double }
class Shared: Valued {
    var value: Double
    init(_ value: Double) { self.value = value }
}
final class Special: Shared {}
struct Twice<Base: Valued>: Valued {
    var base: Base
    var value: Double {
        get { 2 * base.value }
        set { base.value = newValue / 2 }
    }
}

func square(_ x: Double) -> some Valued { Plain(value: x * x) }
func twice(_ base: some Valued) -> some Valued { Twice(base: base) }
func several(_ x: Double) -> [some Valued] { [square(x), square(x + 1)] }
func pair(_ x: Double) -> (some Valued, (some Valued)?) { (square(x), Shared(x)) }

protocol Model {
    associatedtype Body: Valued
    var body: Body { get }
}
struct Deep: Model {
    var x: Double
    var body: some Valued { twice(twice(square(x))) }
    static var unit: some Valued { Plain(value: 1) }
    subscript(k: Double) -> some Valued { Shared(k * x) }
}
func evaluate(_ model: some Model) -> Double { model.body.value }

struct Powers<T: Numeric>: Sequence {
    var x: T
    func makeIterator() -> some IteratorProtocol<T> { [x, x * x].makeIterator() }
}

extension Array where Element == Double {
    var squares: some Collection<Double> { lazy.map { $0 * $0 } }
}

public func opaque(_ x: Double) -> Double {
    var one = twice(square(x))
    one.value *= x
    var sum = one.value + evaluate(Deep(x: x)) + Deep.unit.value
    sum += Deep(x: x)[x].value
    sum += several(x)[1].value + pair(x).0.value * pair(x).1!.value
    for (a, b) in zip(Powers(x: x), [x, x + 1].squares) { sum += a * b }
    return sum
}

public func casts(_ x: Double) -> Double {
    let plain = [Plain(value: x)]
    let special = [Special(x * x)]
    var erased: [any Valued] = plain
    let shared: [Shared] = special
    let named: [Int: Shared] = [1: special[0]] as [Int: Special]
    let anything: Any = [1: x * x * x] as [Int: Any]
    erased[0].value *= x
    shared[0].value *= x
    var sum = erased[0].value + plain[0].value + named[1]!.value
    sum += (shared as? [Special])![0].value + (anything as? [Int: Double])![1]!
    sum += [anything, x, 1].map { $0 is any BinaryInteger ? x : 0 }.reduce(0, +)
    sum += anything is [Int: Int] || shared + [Shared(0)] is [Special] ? 100 : 0
    return sum + Double((Set([1, 2]) as Set<AnyHashable> as? Set<Int>)!.count)
}

enum Either {
    case first(Double)
    case second([Double])
}

@inline(never) func first(_ either: Either) -> Double? {
    if case .first(let x) = either { x } else { nil }
}

public func lastCase(_ x: Double) -> Double {
    [Either.first(x * x), .second([x, x])].reduce(0) { sum, either in
        guard case .second(let list) = either else { return sum + first(either)! }
        return sum + (first(either) ?? x) * list[0] * list[1]
    }
}

public func all(_ x: Double) -> Double { opaque(x) + casts(x) + lastCase(x) }
public func rows() -> [[Double]] { [[opaque(1.5), casts(1.5), lastCase(1.5)]] }
