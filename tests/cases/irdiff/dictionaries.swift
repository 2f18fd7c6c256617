// A dictionary's tangent is a dictionary, as packages define it. A missing key is zero.
// run: THROUGH=irdiff $AREA/../prelude/agree $INPUT
// needs: swiftc
import _Differentiation

extension Dictionary: Differentiable where Value: Differentiable {
    public typealias TangentVector = [Key: Value.TangentVector]

    public mutating func move(by offset: TangentVector) {
        for (key, step) in offset { self[key]!.move(by: step) }
    }
}

extension Dictionary: AdditiveArithmetic where Value: AdditiveArithmetic {
    public static var zero: Self { [:] }
    public static func + (x: Self, y: Self) -> Self { x.merging(y) { $0 + $1 } }
    public static func - (x: Self, y: Self) -> Self { x + y.mapValues { .zero - $0 } }
}

extension Dictionary where Value: Differentiable {
    func value(_ key: Key) -> Value { self[key]! }

    @derivative(of: value)
    func _value(_ key: Key) -> (value: Value, pullback: (Value.TangentVector) -> TangentVector) {
        (value(key), { [key: $0] })
    }

    mutating func put(_ value: Value, at key: Key) { self[key] = value }

    @derivative(of: put)
    mutating func _put(_ value: Value, at key: Key) -> (
        value: Void, pullback: (inout TangentVector) -> Value.TangentVector
    ) { (put(value, at: key), { $0.removeValue(forKey: key) ?? .zero }) }
}

struct Model: Differentiable {
    var weights: [String: [Double]]
    var bias: Double
}

@differentiable(reverse) func loss(_ d: [String: Double], _ e: [String: Double]) -> Double {
    var copy = d
    copy.put(d.value("a") * e.value("b"), at: "c")
    copy.put(copy.value("c") * copy.value("a"), at: "b")
    return copy.value("b") + 10 * e.value("a")
}

@differentiable(reverse) func grown(_ d: [Int: Double]) -> [Int: Double] {
    var copy = d
    copy.put(d.value(1) * d.value(2), at: 3)
    return copy
}

@differentiable(reverse) func output(_ m: Model) -> Double {
    m.weights.value("w")[1] * m.weights.value("v")[0] * m.bias
}

public func rows() -> [[Double]] {
    let d = ["unused": 5.0, "b": 7, "a": 3]
    let (first, second) = gradient(at: d, d, of: loss)
    let back = pullback(at: [2: 4.0, 1: 5], of: grown)([3: 2, 1: 100])
    let slope = gradient(at: Model(weights: ["v": [2], "w": [3, 4]], bias: 5), of: output)
    return [
        [first, second].flatMap { g in ["a", "b", "c", "unused"].map { g[$0] ?? 0 } },
        [1, 2, 3].map { back[$0] ?? 0 },
        slope.weights["v"]!.base + slope.weights["w"]!.base + [slope.bias],
    ]
}
