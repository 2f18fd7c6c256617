// Old names that Swift still accepts with a warning, and that older packages use.

extension Collection where Element: Equatable {
    func index(of element: Element) -> Index? { firstIndex(of: element) }
}

extension Collection {
    func index(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        try firstIndex(where: predicate)
    }
}

extension Sequence {
    func flatMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        try compactMap(transform)
    }
}

extension LazySequenceProtocol {
    func flatMap<T>(_ transform: @escaping (Elements.Element) -> T?)
        -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, T?>>, T>
    { compactMap(transform) }
}

extension UnsafeMutablePointer {
    @_silgen_name("_swift_se0370_UnsafeMutablePointer_assign_repeating_count")
    func _oldAssign(repeating value: Pointee, count: Int) { update(repeating: value, count: count) }

    @_silgen_name("_swift_se0370_UnsafeMutablePointer_assign_from_count")
    func _oldAssign(from source: UnsafePointer<Pointee>, count: Int) {
        update(from: source, count: count)
    }

    @_silgen_name("_swift_se0370_UnsafeMutablePointer_moveAssign_from_count")
    func _oldMoveAssign(from source: Self, count: Int) { moveUpdate(from: source, count: count) }
}

extension UnsafeMutableBufferPointer {
    @_silgen_name("_swift_se0370_UnsafeMutableBufferPointer_assign_repeating")
    func _oldAssign(repeating value: Element) { update(repeating: value) }
}
