// What of Dispatch ends before its call returns. There is only one thread, so iterations run in order.

import Swift

class DispatchObject {}

class DispatchQueue: DispatchObject {
    static func concurrentPerform(iterations: Int, execute work: (Int) -> Void) {
        for iteration in 0..<iterations { work(iteration) }
    }
}

struct DispatchTime: Comparable {
    let rawValue: UInt64

    static func now() -> DispatchTime { DispatchTime(rawValue: UInt64(_nanosecondsNow)) }
    var uptimeNanoseconds: UInt64 { rawValue }
    static func == (x: DispatchTime, y: DispatchTime) -> Bool { x.rawValue == y.rawValue }
    static func < (x: DispatchTime, y: DispatchTime) -> Bool { x.rawValue < y.rawValue }
}
