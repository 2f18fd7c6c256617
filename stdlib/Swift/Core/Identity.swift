// The identity of objects and of types.

@_silgen_name("builtin.same_identity")
func _isSameObject(_ x: AnyObject, _ y: AnyObject) -> Builtin.Int1
@_silgen_name("builtin.identity_of") func _identityOfObject(_ x: AnyObject) -> Builtin.Int64
@_silgen_name("builtin.identity_of_type")
func _identityOfType(_ x: any (~Copyable & ~Escapable).Type) -> Builtin.Int64

func === (x: AnyObject?, y: AnyObject?) -> Bool {
    guard let x, let y else { return x._isNil && y._isNil }
    return Bool(_isSameObject(x, y))
}

func !== (x: AnyObject?, y: AnyObject?) -> Bool { !(x === y) }

func == (x: (any (~Copyable & ~Escapable).Type)?, y: (any (~Copyable & ~Escapable).Type)?) -> Bool {
    guard let x, let y else { return x._isNil && y._isNil }
    return Int(_identityOfType(x)) == Int(_identityOfType(y))
}

func != (x: (any (~Copyable & ~Escapable).Type)?, y: (any (~Copyable & ~Escapable).Type)?) -> Bool {
    !(x == y)
}

struct ObjectIdentifier: Comparable, Hashable {
    let _identity: Int

    init(_ object: AnyObject) { _identity = Int(_identityOfObject(object)) }
    init(_ type: any Any.Type) { _identity = Int(_identityOfType(type)) }
    init(_ type: any (~Copyable & ~Escapable).Type) { _identity = Int(_identityOfType(type)) }

    static func == (x: ObjectIdentifier, y: ObjectIdentifier) -> Bool { x._identity == y._identity }
    static func < (x: ObjectIdentifier, y: ObjectIdentifier) -> Bool { x._identity < y._identity }

    var hashValue: Int { _hashValue(for: self) }
    func hash(into hasher: inout Hasher) { hasher.combine(_identity) }
}

extension Int { init(bitPattern id: ObjectIdentifier) { self = id._identity } }
extension UInt { init(bitPattern id: ObjectIdentifier) { self = id._identity._lowWord } }

/// swiftc itself works out a call of this.
@_semantics("typechecker.type(of:)")
func type<T, Metatype>(of value: T) -> Metatype { _inKernel() }
