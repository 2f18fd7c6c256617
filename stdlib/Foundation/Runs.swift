// A set of integers as its runs, which IndexSet and CharacterSet are made of.

import Swift

struct _Runs: Hashable {
    /// Ascending: where each run starts, and where it has ended.
    var _bounds: [Int] = []

    init(_bounds: [Int]) { self._bounds = _bounds }

    init(_ range: Range<Int>) {
        if !range.isEmpty { _bounds = [range.lowerBound, range.upperBound] }
    }

    var _count: Int { _bounds.count / 2 }
    func _run(_ place: Int) -> Range<Int> { _bounds[2 * place]..<_bounds[2 * place + 1] }

    /// How many bounds are at most `value`. That is odd for a member.
    func _rank(_ value: Int) -> Int {
        var (low, high) = (0, _bounds.count)
        while low < high {
            let middle = (low + high) / 2
            if _bounds[middle] <= value { low = middle + 1 } else { high = middle }
        }
        return low
    }

    func _contains(_ value: Int) -> Bool { _rank(value) % 2 == 1 }

    mutating func _set(_ range: Range<Int>, to isMember: Bool) {
        if range.isEmpty { return }
        let (start, end) = (_rank(range.lowerBound - 1), _rank(range.upperBound))
        var edges: [Int] = []
        if (start % 2 == 1) != isMember { edges.append(range.lowerBound) }
        if (end % 2 == 1) != isMember { edges.append(range.upperBound) }
        _bounds.replaceSubrange(start..<end, with: edges)
    }

    func _setting(_ other: _Runs, to isMember: Bool) -> _Runs {
        var result = self
        for place in 0..<other._count { result._set(other._run(place), to: isMember) }
        return result
    }

    func _union(_ other: _Runs) -> _Runs { _setting(other, to: true) }
    func _subtracting(_ other: _Runs) -> _Runs { _setting(other, to: false) }
    func _intersection(_ other: _Runs) -> _Runs { _subtracting(_subtracting(other)) }

    func _symmetricDifference(_ other: _Runs) -> _Runs {
        _subtracting(other)._union(other._subtracting(self))
    }
}
