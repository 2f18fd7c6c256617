// With library evolution, stored functions pass these by address.
public struct Point { public var x = 0.0 }
public enum Fault: Error { case bad }
public struct Hooks {
    var moved: (Point) -> (Point, Int)
    var waited: (ContinuousClock.Instant) -> Void
    var checked: ((Point?) throws(Fault) -> Void)?
}
public enum Strategy { case custom((Int) -> (Int) -> Point) }

public func run(_ hooks: Hooks, _ strategy: Strategy) throws -> Any {
    try hooks.checked?(nil)
    guard case .custom(let make) = strategy else { return \Hooks.moved }
    return hooks.moved(make(1)(2))
}

// Among the substitutions of a pattern, a function that does not escape looks like one that does.
struct Cell<Value> { var value: Value }

public func apply(_ f: @escaping ((Int) -> Int) -> Int) -> Int { Cell(value: f).value { $0 } }

// An existential's payload is written as a Swift type, here with a function in a function.
public func erase(_ f: @escaping (Int) -> (Int) -> Int) -> Any { (f, 1) }

// Generic parameters that are named like a protocol and like a struct.
public protocol Shape { func area() -> Double }
public protocol Solid: Shape {}
public struct Padded<Shape: m.Shape>: Solid {
    var inner: Shape
    public func area() -> Double { inner.area() }
}

public func narrow<Float: BinaryFloatingPoint>(_ x: Float) -> Swift.Float { Swift.Float(x) }

// Types that are named like the library's, like another of the file, and like an effect.
public struct Character { var health = 1 }

public func count(_ text: String, _ hero: Character) -> Int {
    var total = hero.health
    for letter in text where letter == "a" { total += 1 }
    return total
}

public struct Outer { final class Point {} }
// swift-format-ignore: TypeNamesShouldBeCapitalized
public struct async {}

public func pass(_ value: async) -> [async] { [value] }

// The variable of a consuming parameter is described by its box.
public func later(_ text: consuming String) async -> () -> Int {
    await Task.yield()
    return { text.count }
}

// The runtime is called with the generic arguments of the class.
public actor Store<Item> {
    var items: [Item] = []
    isolated deinit { items = [] }
}

// Inlined, this uses a case that is not for clients.
public func decodes(_ units: [UInt16]) -> Bool {
    var (decoder, input) = (UTF16(), units.makeIterator())
    return decoder.decode(&input) != .error
}

// A requirement makes a tuple of what looks like one value.
public class Pairs<Parts: Sequence, Key> where Parts.Element == (Key, Int) {
    public func swap(_ part: Parts.Element) -> Parts.Element { part }
}

public class Ticks<Parts: Sequence> where Parts.Element == () {
    public func next(_ part: Parts.Element) -> Parts.Element { part }
}

public class Counts<Parts: Sequence> where Parts.Element == Int {
    public func next(_ part: Parts.Element) -> Parts.Element { part }
}

public func advance(_ pairs: Pairs<[(String, Int)], String>, _ t: Ticks<[()]>, _ c: Counts<[Int]>) {
    _ = (pairs.swap(("a", 1)), t.next(()), c.next(1))
}

// An attribute can be any type.
struct Cache<Key, Value> {
    @propertyWrapper struct Entry { var wrappedValue: Value? }
}

struct Handlers {
    @Cache<Set<Int>, (Int) -> Int>.Entry var first: ((Int) -> Int)?
}

// A parameter is named like a protocol.
public func kinds<Error, Encoder>(_ one: Error.Type, _ many: [Encoder.Type]) -> Error.Type? { one }

// A protocol's requirement makes a loadable type of an associated one.
public protocol Queue: Collection where Element == String {
    mutating func exchange(_ item: Element) -> Element?
}

extension [String]: Queue {
    public mutating func exchange(_ item: String) -> String? { popLast() }
}
