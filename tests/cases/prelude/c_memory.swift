// memcpy, memmove, memset and unsafeBitCast on typed memory.
// run: $AREA/agree_and_differentiable $INPUT
// needs: swiftc

import Glibc

struct Pair {
    var a = 0.0
    var b = 0.0
}
func weigh(_ v: [Double]) -> Double { v.reduce(0) { 2 * $0 + $1 * $1 } }
public func overlapping(_ x: Double, _ y: Double) -> Double {
    var a = [x, y, x * y, 2]
    a.withUnsafeMutableBufferPointer { b in _ = memmove(b.baseAddress! + 1, b.baseAddress!, 24) }
    return weigh(a)
}
public func zeroed(_ x: Double, _ y: Double) -> Double {
    var a = [x, y, x * y, 2]
    memset(&a, 0, 16)
    return weigh(a)
}
public func wholeStruct(_ x: Double, _ y: Double) -> Double {
    var a = Pair(a: x, b: x * y)
    var b = Pair()
    memcpy(&b, &a, MemoryLayout<Pair>.size)
    return b.a * b.b
}
public func allocated(_ x: Double, _ y: Double) -> Double {
    let p = UnsafeMutablePointer<Double>.allocate(capacity: 3)
    defer { p.deallocate() }
    memset(p, 0, 24)
    memcpy(p, [x, x * y], 16)
    var a = [y, y, y, y]
    memcpy(&a[1], p, 24)
    return weigh(a)
}
public func bitCasts(_ x: Double, _ y: Double) -> Double {
    let v = unsafeBitCast((x, y), to: SIMD2<Double>.self)
    return v.x * v.y * Double(unsafeBitCast(Float(1.5), to: UInt32.self)) * 1e-9
        * unsafeBitCast(x, to: Double.self)
}
