// withMemoryRebound between types of one kind of number, and the layouts that go with it.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.9 0.6
// at: 0.7 -0.4
import Foundation

struct Point { var x, y: Double }
struct Stop: Error {}
final class Shared { var n = 0 }

struct Record {
    var flag: Int8
    var point: Point
    var pair: (Int16, Float)
    var shared: Shared
    var computed: Int { 1 }
    var observed = 0 { didSet {} }
}

func floats(_ x: Double, _ y: Double) -> Double {
    var (triple, points) = ((x, y, x * y), [Point(x: x, y: y), Point(x: y * y, y: 2)])
    var sum = withUnsafePointer(to: triple) {
        $0.withMemoryRebound(to: Double.self, capacity: 3) { $0[0] * $0[2] }
    }
    try? withUnsafeMutablePointer(to: &triple) {
        try $0.withMemoryRebound(to: Double.self, capacity: 2) {
            $0[1] *= $0[0]
            throw Stop()
        }
    }
    points.withUnsafeMutableBufferPointer { p in
        p.withMemoryRebound(to: Double.self) { for i in 1..<$0.count { $0[i] += $0[i - 1] * x } }
        p[1...].withMemoryRebound(to: CGFloat.self) { $0[0] *= $0[1] }
        p.withMemoryRebound(to: Point.self) { $0[0].x *= p[1].y }
    }
    [x, y, sum, 4, x, x].withUnsafeBufferPointer { p in
        sum += p.withMemoryRebound(to: Point.self) { $0[1].x * $0[2].y * p[1] }
        sum += p[2..<4].withMemoryRebound(to: (Double, Double).self) { $0[0].0 * $0[0].1 }
    }
    return sum + triple.1 * triple.2 + points[0].x * points[1].x + points[1].y
}

func integers() -> Int {
    var bytes: [UInt8] = [200, 65, 0]
    bytes.withUnsafeMutableBufferPointer { $0.withMemoryRebound(to: Int8.self) { $0[0] /= 2 } }
    bytes[2] = bytes.withUnsafeMutableBufferPointer { $0.isEmpty ? 1 : 0 }
    let word = withUnsafePointer(to: -3) {
        $0.withMemoryRebound(to: UInt64.self, capacity: 1) { Int($0.pointee % 1000) }
    }
    let none = UnsafeBufferPointer<Int>(start: nil, count: 0)
    let (from, to) = (
        UnsafeMutablePointer<Int>.allocate(capacity: 1),
        UnsafeMutablePointer<Int>.allocate(capacity: 1)
    )
    defer { for p in [from, to] { p.deallocate() } }
    from.initialize(to: 5)
    to.initialize(to: 6)
    to.moveUpdate(from: from, count: 1)
    return Int(bytes[0] + bytes[2]) + word * to.pointee
        + none.withMemoryRebound(to: UInt.self) { $0.isEmpty ? 1 : 0 }
}

func layouts() -> Int {
    let paths: [PartialKeyPath<Record>] = [
        \.self, \.flag, \.point, \.point.y, \.pair.1, \.shared, \.shared.n, \.computed, \.observed,
        (\Record.point).appending(path: \.y),
    ]
    let sizes = [MemoryLayout<CGFloat>.size, MemoryLayout<CGRect>.stride]
    return (paths.map { MemoryLayout<Record>.offset(of: $0) ?? -1 } + sizes).reduce(0) {
        ($0 * 7 + $1) % 10007
    }
}

public func f(_ x: Double, _ y: Double) -> Double {
    floats(x, y) + Double(integers()) * x + Double(layouts()) * y
}
