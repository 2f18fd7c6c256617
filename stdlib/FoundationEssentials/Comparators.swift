// Sorting by comparators.

import Swift

enum SortOrder: Hashable { case forward, reverse }

enum ComparisonResult: Int {
    case orderedAscending = -1
    case orderedSame, orderedDescending

    func _in(_ order: SortOrder) -> ComparisonResult {
        if order == .forward || self == .orderedSame { return self }
        return self == .orderedAscending ? .orderedDescending : .orderedAscending
    }

    init<T: Comparable>(_comparing x: T, _ y: T) {
        self = x < y ? .orderedAscending : x > y ? .orderedDescending : .orderedSame
    }
}

protocol SortComparator<Compared>: Hashable {
    associatedtype Compared
    func compare(_ lhs: Compared, _ rhs: Compared) -> ComparisonResult
    var order: SortOrder { get set }
}

extension Sequence {
    func sorted<C: SortComparator>(using comparator: C) -> [Element] where C.Compared == Element {
        sorted { comparator.compare($0, $1) == .orderedAscending }
    }

    func sorted<S: Sequence, C: SortComparator>(using comparators: S) -> [Element]
    where S.Element == C, C.Compared == Element {
        sorted { comparators.compare($0, $1) == .orderedAscending }
    }

    /// The first comparator that tells the two apart decides.
    func compare<C: SortComparator>(_ x: C.Compared, _ y: C.Compared) -> ComparisonResult
    where C == Element {
        for comparator in self {
            let result = comparator.compare(x, y)
            if result != .orderedSame { return result }
        }
        return .orderedSame
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func sort<C: SortComparator>(using comparator: C) where C.Compared == Element {
        sort { comparator.compare($0, $1) == .orderedAscending }
    }

    mutating func sort<S: Sequence, C: SortComparator>(using comparators: S)
    where S.Element == C, C.Compared == Element {
        sort { comparators.compare($0, $1) == .orderedAscending }
    }
}
