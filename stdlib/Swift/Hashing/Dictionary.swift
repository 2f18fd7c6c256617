// Dictionary. Its values are an array beside that of its keys.

struct Dictionary<Key: Hashable, Value>: ExpressibleByDictionaryLiteral {
    typealias Element = (key: Key, value: Value)

    var _table: _KeyTable<Key>
    var _values: [Value]

    init(_table: _KeyTable<Key>, _values: [Value]) {
        self._table = _table
        self._values = _values
    }

    init() { self.init(_table: _KeyTable(), _values: Array()) }
    init(dictionaryLiteral pairs: (Key, Value)...) { self.init(uniqueKeysWithValues: pairs) }

    init<S: Sequence>(uniqueKeysWithValues pairs: __owned S) where S.Element == (Key, Value) {
        self.init()
        for (key, value) in pairs {
            _trap("a dictionary cannot have duplicate keys", if: _table._insert(key) != nil)
            _values.append(value)
        }
    }

    init<S: Sequence>(_ pairs: __owned S, uniquingKeysWith combine: (Value, Value) throws -> Value)
        rethrows where S.Element == (Key, Value)
    {
        self.init()
        try merge(pairs, uniquingKeysWith: combine)
    }

    init<S: Sequence>(grouping values: __owned S, by keyOf: (S.Element) throws -> Key) rethrows
    where Value == [S.Element] {
        self.init()
        for value in values { self[try keyOf(value), default: Array()].append(value) }
    }

    func index(forKey key: Key) -> Index? {
        guard let offset = _table._offset(of: key) else { return nil }
        return Index(_offset: offset)
    }

    subscript(key: Key) -> Value? {
        get {
            guard let offset = _table._offset(of: key) else { return nil }
            return _values[offset]
        }
        set { _assign(newValue, to: key) }
        _modify {
            // The value leaves the dictionary meanwhile, so that it can change in place.
            let offset = _table._offset(of: key)
            var value: Value? = nil
            if let offset { value = _values._removeUnordered(at: offset) }
            defer { _putBack(value, at: offset, key: key) }
            yield &value
        }
    }

    mutating func _assign(_ value: __owned Value?, to key: Key) {
        if let value { _ = updateValue(value, forKey: key) } else { _ = removeValue(forKey: key) }
    }

    mutating func _putBack(_ value: Value?, at offset: Int?, key: Key) {
        guard let value else {
            if let offset { _ = _table._remove(at: offset) }
            return
        }
        _values.append(value)
        if let offset {
            _values.swapAt(offset, _values.count &- 1)
        } else {
            _ = _table._insert(key)
        }
    }

    subscript(key: Key, default otherwise: @autoclosure () -> Value) -> Value {
        get {
            guard let offset = _table._offset(of: key) else { return otherwise() }
            return _values[offset]
        }
        _modify {
            var offset = _values.count
            if let found = _table._insert(key) {
                offset = found
            } else {
                _values.append(otherwise())
            }
            yield &_values[offset]
        }
    }

    mutating func updateValue(_ value: __owned Value, forKey key: Key) -> Value? {
        if let offset = _table._insert(key) { return exchange(&_values[offset], with: value) }
        _values.append(value)
        return nil
    }

    mutating func remove(at i: Index) -> Element {
        (_table._remove(at: i._offset), _values._removeUnordered(at: i._offset))
    }

    mutating func removeValue(forKey key: Key) -> Value? {
        guard let i = index(forKey: key) else { return nil }
        return remove(at: i).value
    }
}

// Merging and transforming
extension Dictionary {
    mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value)
        rethrows
    {
        guard let offset = _table._insert(key) else { return _values.append(value) }
        _values[offset] = try combine(_values[offset], value)
    }

    mutating func merge<S: Sequence>(
        _ pairs: __owned S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows where S.Element == (Key, Value) {
        for (key, value) in pairs { try _merge(key, value, combine) }
    }

    mutating func merge(
        _ other: __owned Self, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows {
        for (key, value) in other { try _merge(key, value, combine) }
    }

    __consuming func merging<S: Sequence>(
        _ pairs: __owned S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> Self where S.Element == (Key, Value) {
        var merged = self
        try merged.merge(pairs, uniquingKeysWith: combine)
        return merged
    }

    __consuming func merging(
        _ other: __owned Self, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> Self {
        var merged = self
        try merged.merge(other, uniquingKeysWith: combine)
        return merged
    }

    __consuming func filter(_ isKept: (Element) throws -> Bool) rethrows -> Self {
        var kept = Self()
        for pair in self where try isKept(pair) {
            _ = kept.updateValue(pair.value, forKey: pair.key)
        }
        return kept
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
        [Key: T](_table: _table, _values: try _values.map(transform))
    }

    func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
        var results = [Key: T]()
        for (key, value) in self {
            if let result = try transform(value) { _ = results.updateValue(result, forKey: key) }
        }
        return results
    }
}

// Views
extension Dictionary {
    struct Keys: Equatable {
        var _table: _KeyTable<Key>

        func _customContainsEquatableElement(_ key: Key) -> Bool? { _table._offset(of: key) != nil }

        static func == (x: Keys, y: Keys) -> Bool { Set(_table: x._table) == Set(_table: y._table) }
    }

    struct Values: MutableCollection {
        var _values: [Value]

        mutating func swapAt(_ i: Dictionary.Index, _ j: Dictionary.Index) {
            _values.swapAt(i._offset, j._offset)
        }
    }

    var keys: Keys { Keys(_table: _table) }

    var values: Values {
        get { Values(_values: _values) }
        _modify {
            var view = Values(_values: exchange(&_values, with: Array(_capacity: 0)))
            defer { _restore(view) }
            yield &view
        }
    }

    mutating func _restore(_ view: Values) {
        _trap(
            "the values of a dictionary must match its keys", if: view.count != _table._keys.count)
        _values = view._values
    }
}

extension Dictionary: Equatable where Value: Equatable {
    static func == (x: Self, y: Self) -> Bool {
        if x._values._isCopy(of: y._values) && x._table._keys._isCopy(of: y._table._keys) {
            return true
        }
        return x.count == y.count && x.allSatisfy { y[$0.key] == $0.value }
    }
}

extension Dictionary: Hashable where Value: Hashable {
    /// A sum does not depend on the order.
    func hash(into hasher: inout Hasher) {
        var sum = 0
        for (hash, value) in zip(_table._hashes, _values) { sum &+= _hash(value, seed: hash) }
        hasher.combine(sum)
    }
}

/// For the differentiator: a tangent's values in the order of another dictionary's keys.
@_silgen_name("_dictionary_align")
func _align<Key, Value: AdditiveArithmetic>(_ tangent: [Key: Value], with table: _KeyTable<Key>)
    -> [Value]
{ table._keys.map { tangent[$0] ?? .zero } }
