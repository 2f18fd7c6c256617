// A value that is bound for the length of a call. There is only one task.

final class TaskLocal<Value: Sendable>: @unchecked Sendable {
    var _value: Value

    init(wrappedValue: Value) { _value = wrappedValue }

    func get() -> Value { _value }
    var wrappedValue: Value { _value }

    func withValue<R>(
        _ value: Value, operation: () throws -> R, file: String = #fileID, line: UInt = #line
    ) rethrows -> R {
        let outer = _value
        _value = value
        defer { _value = outer }
        return try operation()
    }
}
