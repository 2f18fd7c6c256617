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
