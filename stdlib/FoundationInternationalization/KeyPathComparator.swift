// Comparing values by a comparable property.

import FoundationEssentials
import Swift

struct KeyPathComparator<Compared>: SortComparator {
    let _path: PartialKeyPath<Compared>
    let _compare: (Compared, Compared) -> ComparisonResult
    var _order: SortOrder
    /// Programs pass this type by its address, as they do one that holds an existential.
    let _opaque: Any? = nil

    init<Value: Comparable>(
        _ keyPath: any KeyPath<Compared, Value> & Sendable, order: SortOrder = .forward
    ) {
        let path: KeyPath<Compared, Value> = keyPath
        (_path, _order) = (path, order)
        _compare = { ComparisonResult(_comparing: path._getter($0), path._getter($1)) }
    }

    /// nil comes first.
    init<Value: Comparable>(
        _ keyPath: any KeyPath<Compared, Value?> & Sendable, order: SortOrder = .forward
    ) {
        let path: KeyPath<Compared, Value?> = keyPath
        (_path, _order) = (path, order)
        _compare = {
            let (x, y) = (path._getter($0), path._getter($1))
            if let x, let y { return ComparisonResult(_comparing: x, y) }
            return ComparisonResult(_comparing: x == nil ? 0 : 1, y == nil ? 0 : 1)
        }
    }

    var order: SortOrder {
        get { _order }
        set { _order = newValue }
    }

    func compare(_ x: Compared, _ y: Compared) -> ComparisonResult { _compare(x, y)._in(_order) }
    static func == (x: Self, y: Self) -> Bool { x._path == y._path && x._order == y._order }
    func hash(into hasher: inout Hasher) { hasher.combine(_path) }
}
