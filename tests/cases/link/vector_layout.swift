// MemoryLayout of vectors and of what holds them, and rebinding between vectors and their lanes.
// run: $AREA/../prelude/agree $INPUT
// needs: swiftc
struct Vertex {
    var weight: Float
    var position: SIMD3<Float>
    var color: SIMD4<UInt8>
}

func measures<T>(_: T.Type) -> [Double] {
    [MemoryLayout<T>.size, MemoryLayout<T>.stride, MemoryLayout<T>.alignment].map { Double($0) }
}

public func rows() -> [[Double]] {
    var numbers = (0..<16).map { Double($0) }
    numbers.withUnsafeMutableBufferPointer {
        $0.withMemoryRebound(to: SIMD2<Double>.self) { $0[0] *= $0[3] }
        $0.withMemoryRebound(to: SIMD8<Double>.self) { $0[1] *= $0[0] }
    }
    return [
        measures(SIMD2<Float>.self), measures(SIMD3<Int8>.self), measures(SIMD3<Double>.self),
        measures(SIMD64<Int16>.self), measures(Vertex.self), measures((SIMD2<Float>, Float).self),
        [Double(MemoryLayout<Vertex>.offset(of: \.color)!)], numbers,
    ]
}
