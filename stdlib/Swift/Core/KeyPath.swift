// Key paths, as closures. The linker makes one for each component of a literal, and joins them.

class AnyKeyPath: Hashable, _AppendKeyPath {
    final var _steps: _KeyPathStep?
    /// Only a program that reads through an erased key path sets this, since it takes casts.
    final var _erasedGetter: ((Any) -> Any?)?

    static func == (one: AnyKeyPath, other: AnyKeyPath) -> Bool {
        _KeyPathStep._areEqual(one._steps, other._steps)
    }

    final var hashValue: Int { _hashValue(for: self) }
    final func hash(into hasher: inout Hasher) { _steps?._hash(into: &hasher) }
}

class PartialKeyPath<Root>: AnyKeyPath {}

class KeyPath<Root, Value>: PartialKeyPath<Root> {
    final var _getter: (Root) -> Value

    init(_getter: @escaping (Root) -> Value) { self._getter = _getter }
}

class WritableKeyPath<Root, Value>: KeyPath<Root, Value> {
    final var _setter: (inout Root, Value) -> Void

    init(_getter: @escaping (Root) -> Value, _setter: @escaping (inout Root, Value) -> Void) {
        self._setter = _setter
        super.init(_getter: _getter)
    }
}

/// Its setter leaves the root as it is.
class ReferenceWritableKeyPath<Root, Value>: WritableKeyPath<Root, Value> {}

// What tells key paths apart

/// The arguments of a subscript.
class _KeyPathIndices {}

final class _TypedKeyPathIndices<Indices>: _KeyPathIndices {
    let _value: Indices
    init(_value: Indices) { self._value = _value }
}

struct _KeyPathComponent {
    let _id: Int
    /// In bytes; -1 if the value is not stored in the root, and -2 if the linker cannot tell where.
    var _offset = -1
    var _subscript: (indices: _KeyPathIndices, equals: (_KeyPathIndices) -> Bool, hash: () -> Int)?
}

final class _KeyPathStep {
    var _component: _KeyPathComponent
    let _next: _KeyPathStep?

    init(_component: _KeyPathComponent, _next: _KeyPathStep?) {
        self._component = _component
        self._next = _next
    }

    static func _joined(_ head: _KeyPathStep?, _ tail: _KeyPathStep?) -> _KeyPathStep? {
        guard let head else { return tail }
        return _KeyPathStep(_component: head._component, _next: _joined(head._next, tail))
    }

    static func _areEqual(_ one: _KeyPathStep?, _ other: _KeyPathStep?) -> Bool {
        guard let one, let other else { return one._isNil && other._isNil }
        if one._component._id != other._component._id { return false }
        if let some = one._component._subscript, let others = other._component._subscript {
            if !some.equals(others.indices) { return false }
        }
        return _areEqual(one._next, other._next)
    }

    func _hash(into hasher: inout Hasher) {
        hasher.combine(_component._id)
        if let indices = _component._subscript { hasher.combine(indices.hash()) }
        _next?._hash(into: &hasher)
    }
}

// Components

@_silgen_name("_keypath_self") func _makeIdentity<Root>() -> WritableKeyPath<Root, Root> {
    WritableKeyPath(_getter: { $0 }, _setter: { $0 = $1 })
}

@_silgen_name("_keypath_readable")
func _makeReadable<Root, Value>(_ getter: @escaping (Root) -> Value) -> KeyPath<Root, Value> {
    KeyPath(_getter: getter)
}

@_silgen_name("_keypath_writable") func _makeWritable<Root, Value>(
    _ getter: @escaping (Root) -> Value, _ setter: @escaping (Value, inout Root) -> Void
) -> WritableKeyPath<Root, Value> {
    WritableKeyPath(_getter: getter, _setter: { setter($1, &$0) })
}

@_silgen_name("_keypath_reference") func _makeReferenceWritable<Root, Value>(
    _ getter: @escaping (Root) -> Value, _ setter: @escaping (Value, Root) -> Void
) -> ReferenceWritableKeyPath<Root, Value> {
    ReferenceWritableKeyPath(_getter: getter, _setter: { setter($1, $0) })
}

@_silgen_name("_keypath_force") func _makeForce<Value>() -> WritableKeyPath<Value?, Value> {
    WritableKeyPath(_getter: { $0! }, _setter: { $0! = $1 })
}

@_silgen_name("_keypath_wrap") func _makeWrap<Value>() -> KeyPath<Value, Value?> {
    KeyPath(_getter: { .some($0) })
}

/// `?`, with all that follows it.
@_silgen_name("_keypath_chain")
func _makeChain<Root, Value>(_ rest: KeyPath<Root, Value?>) -> KeyPath<Root?, Value?> {
    let getter = rest._getter
    let path = KeyPath<Root?, Value?>(_getter: {
        guard let root = $0 else { return nil }
        return getter(root)
    })
    path._steps = rest._steps
    return path
}

@_silgen_name("_keypath_name") func _name(_ path: AnyKeyPath, _ id: Builtin.Int64) {
    path._steps = _KeyPathStep(_component: _KeyPathComponent(_id: Int(id)), _next: path._steps)
}

@_silgen_name("_keypath_place") func _place(_ path: AnyKeyPath, _ offset: Builtin.Int64) {
    path._steps!._component._offset = Int(offset)
}

@_silgen_name("_keypath_index") func _index<Indices>(
    _ path: AnyKeyPath, _ indices: Indices, _ equals: @escaping (Indices, Indices) -> Bool,
    _ hash: @escaping (Indices) -> Int
) {
    let own = _TypedKeyPathIndices(_value: indices)
    path._steps!._component._subscript = (
        own, { equals(own._value, ($0 as! _TypedKeyPathIndices<Indices>)._value) },
        { hash(own._value) }
    )
}

@_silgen_name("_keypath_erase") func _allowErasing<Root, Value>(_ path: KeyPath<Root, Value>) {
    let getter = path._getter
    path._erasedGetter = {
        guard let root = $0 as? Root else { return nil }
        return .some(getter(root) as Any)
    }
}

// Joining

@_silgen_name("_keypath_join") func _join<Root, Middle, Value>(
    _ head: KeyPath<Root, Middle>, _ tail: KeyPath<Middle, Value>
) -> KeyPath<Root, Value> {
    let path = KeyPath(_getter: _compose(head._getter, tail._getter))
    path._steps = _KeyPathStep._joined(head._steps, tail._steps)
    return path
}

@_silgen_name("_keypath_join_writable") func _joinWritable<Root, Middle, Value>(
    _ head: WritableKeyPath<Root, Middle>, _ tail: WritableKeyPath<Middle, Value>
) -> WritableKeyPath<Root, Value> {
    let path = WritableKeyPath(
        _getter: _compose(head._getter, tail._getter), _setter: _writingBack(head, tail))
    path._steps = _KeyPathStep._joined(head._steps, tail._steps)
    return path
}

@_silgen_name("_keypath_join_after_reference") func _joinAfterReference<Root, Middle, Value>(
    _ head: ReferenceWritableKeyPath<Root, Middle>, _ tail: WritableKeyPath<Middle, Value>
) -> ReferenceWritableKeyPath<Root, Value> {
    let path = ReferenceWritableKeyPath(
        _getter: _compose(head._getter, tail._getter), _setter: _writingBack(head, tail))
    path._steps = _KeyPathStep._joined(head._steps, tail._steps)
    return path
}

@_silgen_name("_keypath_join_reference") func _joinReference<Root, Middle, Value>(
    _ head: KeyPath<Root, Middle>, _ tail: ReferenceWritableKeyPath<Middle, Value>
) -> ReferenceWritableKeyPath<Root, Value> {
    let get = head._getter
    let set = tail._setter
    let path = ReferenceWritableKeyPath<Root, Value>(
        _getter: _compose(get, tail._getter),
        _setter: { root, value in
            var middle = get(root)
            set(&middle, value)
        })
    path._steps = _KeyPathStep._joined(head._steps, tail._steps)
    return path
}

func _compose<Root, Middle, Value>(
    _ first: @escaping (Root) -> Middle, _ second: @escaping (Middle) -> Value
) -> (Root) -> Value { { second(first($0)) } }

func _writingBack<Root, Middle, Value>(
    _ head: WritableKeyPath<Root, Middle>, _ tail: WritableKeyPath<Middle, Value>
) -> (inout Root, Value) -> Void {
    let get = head._getter
    let setHead = head._setter
    let setTail = tail._setter
    return { root, value in
        var middle = get(root)
        setTail(&middle, value)
        setHead(&root, middle)
    }
}

/// A key path may be of a more capable class than its static type.
func _append<Root, Middle, Value>(_ head: KeyPath<Root, Middle>, _ tail: KeyPath<Middle, Value>)
    -> KeyPath<Root, Value>
{
    let path: KeyPath<Root, Value>
    if let tail = tail as? ReferenceWritableKeyPath<Middle, Value> {
        path = _joinReference(head, tail)
    } else if let tail = tail as? WritableKeyPath<Middle, Value>,
        let head = head as? WritableKeyPath<Root, Middle>
    {
        if let head = head as? ReferenceWritableKeyPath<Root, Middle> {
            path = _joinAfterReference(head, tail)
        } else {
            path = _joinWritable(head, tail)
        }
    } else {
        path = _join(head, tail)
    }
    if !head._erasedGetter._isNil { _allowErasing(path) }
    return path
}

protocol _AppendKeyPath {}

extension _AppendKeyPath {
    func appending<Root, Value, AppendedValue>(path: KeyPath<Value, AppendedValue>)
        -> KeyPath<Root, AppendedValue> where Self: KeyPath<Root, Value>
    { _append(self, path) }

    func appending<Root, Value, AppendedValue>(path: ReferenceWritableKeyPath<Value, AppendedValue>)
        -> ReferenceWritableKeyPath<Root, AppendedValue> where Self == KeyPath<Root, Value>
    { _append(self, path) as! ReferenceWritableKeyPath }

    func appending<Root, Value, AppendedValue>(path: WritableKeyPath<Value, AppendedValue>)
        -> WritableKeyPath<Root, AppendedValue> where Self == WritableKeyPath<Root, Value>
    { _append(self, path) as! WritableKeyPath }

    func appending<Root, Value, AppendedValue>(path: ReferenceWritableKeyPath<Value, AppendedValue>)
        -> ReferenceWritableKeyPath<Root, AppendedValue>
    where Self == WritableKeyPath<Root, Value> { _append(self, path) as! ReferenceWritableKeyPath }

    func appending<Root, Value, AppendedValue>(path: WritableKeyPath<Value, AppendedValue>)
        -> ReferenceWritableKeyPath<Root, AppendedValue>
    where Self == ReferenceWritableKeyPath<Root, Value> {
        _append(self, path) as! ReferenceWritableKeyPath
    }
}

// What swiftc calls for `root[keyPath: path]`

@_silgen_name("swift_getAtKeyPath")
func _get<Root, Value>(_ root: Root, at path: KeyPath<Root, Value>) -> Value { path._getter(root) }

@_silgen_name("swift_getAtPartialKeyPath")
func _get<Root>(_ root: Root, atPartial path: PartialKeyPath<Root>) -> Any {
    path._erasedGetter!(root)!
}

@_silgen_name("swift_getAtAnyKeyPath")
func _get<Root>(_ root: Root, atAny path: AnyKeyPath) -> Any? { path._erasedGetter!(root) }

@_silgen_name("swift_setAtWritableKeyPath") func _set<Root, Value>(
    _ root: inout Root, at path: WritableKeyPath<Root, Value>, to value: __owned Value
) { path._setter(&root, value) }

@_silgen_name("swift_setAtReferenceWritableKeyPath") func _set<Root, Value>(
    _ root: Root, through path: ReferenceWritableKeyPath<Root, Value>, to value: __owned Value
) {
    var root = root
    path._setter(&root, value)
}
