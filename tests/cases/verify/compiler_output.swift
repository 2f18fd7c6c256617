import _Differentiation

public class Node {
    public var next: Node?
}

public enum Token {
    case end
    case word(_ text: String)
    case pair(_ first: Int, second: Node)
}

public struct Model: Differentiable {
    public var weight: Double
    public var biases: [Double]
    @noDerivative public var root: Node

    @noDerivative public var head: Node {
        _read { yield root }
        _modify {
            defer { weight = 0 }
            yield &root
        }
    }

    @differentiable(reverse)
    public mutating func scale(by factor: Double) { weight *= factor }
}

@differentiable(reverse)
public func twice<T: Differentiable & AdditiveArithmetic>(_ x: T, _ y: Float) -> T { x }

public func describe(_ token: Token, _ model: inout Model) async throws -> String? {
    switch token {
    case .end: return nil
    case .word(let text): return text
    case .pair(let number, let node):
        model.head.next = node
        return try await describe(.word("\(number)"), &model)
    }
}
