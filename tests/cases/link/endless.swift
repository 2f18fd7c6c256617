// An existential whose types have no end.
protocol P {
    func v() -> Double
    func next() -> any P
}
struct A: P {
    var x: Double
    func v() -> Double { x }
    func next() -> any P { W(b: self) }
}
struct W<B: P>: P {
    var b: B
    func v() -> Double { b.v() * 2 }
    func next() -> any P { W<W>(b: self) }
}
public func f(_ x: Double, _ n: Int) -> Double {
    var p: any P = A(x: x)
    for _ in 0..<n { p = p.next() }
    return p.v()
}
protocol Q { func w() -> Double }
extension A: Q { func w() -> Double { x } }
public func unrelated(_ x: Double) -> Double {
    let q: any Q = A(x: x)
    return q.w()
}
