// What of Dispatch ends before its call returns. There is only one thread, so iterations run in order.

import Swift

class DispatchObject {}

/// Nothing but its default is modelled.
struct DispatchQoS {
    let _isUnspecified = true
}

class DispatchQueue: DispatchObject {
    struct Attributes: OptionSet {
        let rawValue: UInt64

        static let concurrent = Attributes(rawValue: 2)
    }

    enum AutoreleaseFrequency { case inherit, workItem, never }

    convenience init(
        label: String, qos: DispatchQoS = DispatchQoS(), attributes: Attributes = [],
        autoreleaseFrequency: AutoreleaseFrequency = .inherit, target: DispatchQueue? = nil
    ) { self.init() }

    func sync(execute work: () -> Void) { work() }

    static func concurrentPerform(iterations: Int, execute work: (Int) -> Void) {
        for iteration in 0..<iterations { work(iteration) }
    }
}

extension DispatchQueue {
    func sync<T>(execute work: () throws -> T) rethrows -> T { try work() }
}

class DispatchSemaphore: DispatchObject {
    final var _count: Int

    init(value: Int) { _count = value }

    final func wait() {
        precondition(_count > 0, "the semaphore is at zero, and no other thread will signal it")
        _count -= 1
    }

    /// It has woken no thread.
    final func signal() -> Int {
        _count += 1
        return 0
    }
}

struct DispatchTime: Comparable {
    let rawValue: UInt64

    static func now() -> DispatchTime { DispatchTime(rawValue: UInt64(_nanosecondsNow)) }
    var uptimeNanoseconds: UInt64 { rawValue }
    static func == (x: DispatchTime, y: DispatchTime) -> Bool { x.rawValue == y.rawValue }
    static func < (x: DispatchTime, y: DispatchTime) -> Bool { x.rawValue < y.rawValue }
}
