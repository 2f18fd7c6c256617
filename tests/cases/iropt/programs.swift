// What SILGen prints for these strains definite initialisation, inlining and lifetimes.
struct E: Error {}
struct S {
    var a: [Double]
    let b: Double
    var t: ([Double], Int)
    init(x: Double) {
        if x > 0 { a = [] }
        a = [x]
        b = x
        t.0 = a
        t.1 = 1
    }
    init?(y: Double) {
        a = [y]
        if y > 0 { return nil }
        self.b = y
        t = (a, 2)
    }
    init(z: Double) throws {
        if z > 0 { throw E() }
        self.init(x: z)
    }
}
class C {
    var a: [Double]
    let k: Double
    init(x: Double) throws {
        a = [x]
        if x > 1 { throw E() }
        k = x
    }
    convenience init?(y: Double) {
        if y > 0 { return nil }
        try! self.init(x: y)
    }
    func m() -> Double { k }
}
class D: C {
    var z: [Double]
    init?(w: Double) {
        z = [w]
        if w > 0 { return nil }
        try! super.init(x: w)
        z = a
    }
    init(v: Double) throws {
        z = [v]
        try super.init(x: v)
    }
    override func m() -> Double { z[0] + 1 }
}
public func variables(_ x: Double) -> Double {
    let q: [Double]
    var r: [Double]
    if x > 0 {
        q = [x]
        r = q
    }
    r = [2]
    var o: Double?
    func g() { o = x }
    g()
    return (o ?? x) + r[0]
}
public func structs(_ x: Double) -> Double {
    S(x: x).a[0] + (S(y: x)?.b ?? 7) + ((try? S(z: x))?.t.0[0] ?? 9)
}
public func classes(_ x: Double) -> Double { ((try? C(x: x))?.m() ?? 3) + (C(y: x)?.k ?? 5) }
public func subclasses(_ x: Double) -> Double { (D(w: x)?.m() ?? 3) + ((try? D(v: x))?.m() ?? 5) }
struct Two {
    var a = 1.0, b = 2.0
    var l: [Double] = [1], r: [Double] = [2]
    var left = true
    var v: Double {
        get { left ? a : b }
        _modify {
            if left {
                yield &a
            } else {
                defer { b += 1 }
                yield &b
            }
        }
    }
    var w: [Double] {
        _read { if left { yield l } else { yield r } }
        _modify { if left { yield &l } else { yield &r } }
    }
}
func bump(_ v: inout Double, _ x: Double) throws {
    v += x
    if x > 1 { throw E() }
}
func both(_ a: inout Double, _ b: inout Double) {
    a += b
    b *= 2
}
public func accessors(_ x: Double) -> Double {
    var t = Two()
    var u = Two()
    t.left = x > 0
    for i in 0..<3 {
        t.v += x * Double(i)
        t.w[0] += x
        t.w.append(x)
        do { try bump(&t.v, x) } catch { u.a += 1 }
        both(&t.v, &u.v)
        t.left.toggle()
    }
    return t.a + t.b + t.w[0] + Double(t.w.count) + u.a
}
func counter(_ s: Double) -> () -> Double {
    var c = [s]
    return {
        c[0] += 1
        return c[0]
    }
}
func twice(_ f: (Double) throws -> Double, _ x: Double) rethrows -> Double { try f(f(x)) }
func capture<T>(_ t: T) -> () -> T { { t } }
public func closures(_ x: Double) -> Double {
    let c = counter(x)
    var acc: [Double] = []
    let r = twice(
        {
            acc.append($0)
            return $0 * c()
        }, x)
    return r + c() + acc[1] + capture(acc)()[0]
        + ((try? twice(
            {
                if $0 > 1 { throw E() }
                return $0
            }, x)) ?? 4)
}
struct P {
    var a: [Double]
    var b: [Double]
}
indirect enum T {
    case leaf(Double)
    case node(T, T)
    case empty
}
func sum(_ t: T) -> Double {
    switch t {
    case .leaf(let v): return v
    case .node(let l, let r): return sum(l) + sum(r)
    default: return 0
    }
}
public func optionals(_ x: Double) -> Double {
    var p: P? = P(a: [x, 1], b: [2])
    var o: [Double]? = [x]
    var n: (Double, Int)? = (x, 1)
    for i in 0..<2 {
        p!.a[i] += 1
        p?.b.append(x)
        o![0] *= 2
        n?.0 += 1
    }
    let keep = p
    p!.a[0] = 0
    return p!.a[0] + keep!.a[0] + o![0] + n!.0 + sum(.node(.leaf(x), .node(.empty, .leaf(2))))
}
public func loops(_ x: Double) -> Double {
    var a = [x, 2, 3]
    var b = a
    b[0] = 5
    a.swapAt(0, 2)
    var s = 0.0
    outer: for (i, v) in a.enumerated() {
        for w in b {
            if w > 4 { continue }
            if v * w > 5 { break outer }
            s += v * w * Double(i)
        }
    }
    while let l = b.last, l < 4 { b.removeLast() }
    for k in stride(from: 0, to: 5, by: 2) where k != 2 { s += Double(k) }
    for k in (0...3).reversed() { s = s * 0.5 + Double(k) }
    return s + a.map { $0 * x }.reduce(0, +) + zip(a, b).map { $0 * $1 }[0]
}
public func growth(_ n: Int) -> Double {
    var p: P? = P(a: [0], b: [0])
    var q = P(a: [0], b: [0])
    for i in 0..<n {
        let last = q.a[i]
        q.a.append(last + 1)
        q.b.append(q.a[i])
        q.b[i] += 1
        p!.a.append(last)
        p!.b.append(p!.a[i])
    }
    return q.b[n - 1] + p!.b[n]
}
#if DEINIT
    final class Log { var v = 0.0 }
    final class R {
        let log: Log
        let k: Double
        init(_ l: Log, _ k: Double) {
            log = l
            self.k = k
        }
        init?(_ l: Log, f: Double) {
            log = l
            if f > 0 { return nil }
            k = f
        }
        deinit { log.v = log.v * 10 + k }
    }
    func use(_ r: R) -> Double { r.log.v }
    public func deinits(_ x: Double) -> Double {
        let log = Log()
        var s = 0.0
        do {
            let a = R(log, 1)
            var b: R? = R(log, 2)
            s += use(a)
            let c = { b?.k ?? 0 }
            b = R(log, 3)
            s += log.v + c()
            var d: R
            if x > 0 {
                d = R(log, 4)
                _ = d
            }
            d = R(log, 5)
            s += log.v
            _ = d
            var arr = [R(log, 6)]
            arr[0] = R(log, 7)
            s += log.v
            _ = R(log, f: x)
        }
        return s + log.v
    }
#endif
