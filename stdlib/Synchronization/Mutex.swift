// A value under a lock. There is only one thread.

import Swift

final class _Guarded<Value: ~Copyable> {
    var _value: Value
    var _isHeld = false

    init(_ value: consuming Value) { _value = value }
}

/// Public, so that it is resilient and passed indirectly, as Swift's is.
public struct Mutex<Value: ~Copyable>: ~Copyable, @unchecked Sendable {
    let _guarded: _Guarded<Value>
}

extension Mutex where Value: ~Copyable {
    init(_ value: consuming sending Value) { _guarded = _Guarded(value) }

    borrowing func withLock<Result: ~Copyable, E: Error>(
        _ body: (inout sending Value) throws(E) -> sending Result
    ) throws(E) -> sending Result {
        precondition(
            !_guarded._isHeld, "the lock is already held, and no other thread will release it")
        _guarded._isHeld = true
        defer { _guarded._isHeld = false }
        return try body(&_guarded._value)
    }
}
