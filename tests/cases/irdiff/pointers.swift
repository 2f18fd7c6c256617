import _Differentiation

/// The first array is constant, and the second is read only through a pointer.
func weighted(_ x: [Double]) -> Double {
    var weights = [Double](repeating: 1, count: x.count)
    var sum = 0.0
    for i in x.indices { sum += weights[i] * x[i] }
    x.withUnsafeBufferPointer { source in
        weights.withUnsafeMutableBufferPointer { _ = $0.update(fromContentsOf: source) }
    }
    for i in x.indices { sum += weights[i] * weights[i] * x[i] }
    return sum
}

@inline(never) func cube(_ p: UnsafeMutablePointer<Double>) { p[0] *= p[0] * p[0] }

func slope(_ x: Double) -> Double {
    gradient(at: x) { x in
        var v = x
        cube(&v)
        return v
    }
}

/// A pullback may hold an array that is lent for reading, so that must not change.
func castAwayConstness(_ x: [Double]) -> Double {
    x.withUnsafeBufferPointer { cube(UnsafeMutablePointer(mutating: $0.baseAddress!)) }
    return x[0]
}

func escaped(_ x: [Double]) -> Double {
    var a = x
    let p = a.withUnsafeMutableBufferPointer { $0.baseAddress! }
    cube(p)
    return a[0]
}

func pastTheEnd(_ x: Double) -> Double { withUnsafePointer(to: x) { $0[1] } }

func asBytes(_ x: [Double]) -> Double { x.withUnsafeBytes { $0.load(as: Double.self) } }

func rebound(_ x: Double) -> Double {
    withUnsafePointer(to: x) { $0.withMemoryRebound(to: Float.self, capacity: 2) { Double($0[1]) } }
}

func stopped(_ x: Double) -> Double {
    withUnsafePointer(to: x) { withoutDerivative(at: $0).pointee * x }
}

func tooLong(_ x: Double) -> Double { InlineArray<1025, Double>(repeating: x)[0] }

let table: UnsafeMutablePointer<Double> = {
    let p = UnsafeMutablePointer<Double>.allocate(capacity: 1)
    p.initialize(to: 3)
    return p
}()

func neverFreed(_ x: Double) -> Double { x * table.pointee }

func usedWhileRebound(_ x: Double) -> Double {
    var pair = (x, x)
    return withUnsafeMutablePointer(to: &pair) { p in
        p.withMemoryRebound(to: Double.self, capacity: 2) { $0[0] * p.pointee.1 }
    }
}

func reboundPastTheEnd(_ x: Double) -> Double {
    withUnsafePointer(to: (x, x)) { $0.withMemoryRebound(to: Double.self, capacity: 3) { $0[0] } }
}

func throughBits(_ x: Double) -> Double {
    var copy = x
    withUnsafeMutablePointer(to: &copy) {
        $0.withMemoryRebound(to: UInt64.self, capacity: 1) { $0[0] += 1 << 52 }
    }
    return copy
}

func secondOffset(_ x: Double) -> Double { x * Double(MemoryLayout<(Int?, Int)>.offset(of: \.1)!) }

func padded(_ x: Double) -> Double {
    withUnsafePointer(to: SIMD3(x, x, x)) {
        $0.withMemoryRebound(to: Double.self, capacity: 4) { $0[0] }
    }
}
