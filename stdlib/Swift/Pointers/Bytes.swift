// What the linker calls in the place of memcpy, memmove and memset (link/c_memory.c), and
// unsafeBitCast. Elements are copied as values, so derivatives pass.

func _elementCount<T>(bytes: Int, of _: T.Type) -> Int {
    let (stride, size) = (MemoryLayout<T>.stride, MemoryLayout<T>.size)
    _trap(
        "the bytes are no whole number of elements",
        if: bytes % stride != 0 && bytes % stride != size)
    return (bytes + stride - 1) / stride
}

@_silgen_name("_move_bytes")
func _move<T>(to target: UnsafeMutablePointer<T>, from source: UnsafePointer<T>, bytes: Int) {
    let count = _elementCount(bytes: bytes, of: T.self)
    for i in _offsets(count) {
        let k = target._turn(i, of: count, from: source._at(0))
        target._at(k).initialize(to: source[k])
    }
}

@_silgen_name("_fill_bytes")
func _fill<T>(_ target: UnsafeMutablePointer<T>, with value: T, bytes: Int) {
    target.initialize(repeating: value, count: _elementCount(bytes: bytes, of: T.self))
}

/// The linker works this out (link/rebinding.c).
@_silgen_name("_rebinding_cast") func _reinterpret<A, B>(_: A) -> B { _inKernel() }

func unsafeBitCast<T, U>(_ x: T, to _: U.Type) -> U { _reinterpret(x) }
