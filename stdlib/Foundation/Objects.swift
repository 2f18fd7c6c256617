// The classes that numeric code inherits from, or guards a cache with. There is only one thread.

import Swift

class NSObject: Hashable {
    init() {}

    func isEqual(_ object: Any?) -> Bool { object as? NSObject === self }
    var hash: Int { ObjectIdentifier(self).hashValue }

    static func == (x: NSObject, y: NSObject) -> Bool { x.isEqual(y) }
    final func hash(into hasher: inout Hasher) { hasher.combine(hash) }
    final var hashValue: Int { _hashValue(for: self) }
}

protocol NSLocking {
    func lock()
    func unlock()
}

extension NSLocking {
    func withLock<R>(_ body: () throws -> R) rethrows -> R {
        lock()
        defer { unlock() }
        return try body()
    }
}

class NSRecursiveLock: NSObject, NSLocking {
    override init() {}

    func lock() {}
    func unlock() {}
    func `try`() -> Bool { true }
}

class NSLock: NSObject, NSLocking {
    final var _isHeld = false

    override init() {}

    func lock() {
        precondition(!_isHeld, "the lock is already held, and no other thread will release it")
        _isHeld = true
    }

    func unlock() { _isHeld = false }

    func `try`() -> Bool {
        defer { _isHeld = true }
        return !_isHeld
    }
}
