// Describing a value of any type. Swift looks at the type when it runs; here the linker does, and
// writes the bodies of the first two functions from calls of the others (link/describe.c).

@_silgen_name("_describe") func _describe<T>(_ value: T) -> String { _inKernel() }
@_silgen_name("_describe_for_debugging") func _describeForDebugging<T>(_ value: T) -> String {
    _inKernel()
}

@_silgen_name("_describe_streamable")
func _describeStreamable<T: TextOutputStreamable>(_ value: T) -> String { _written(value) }

@_silgen_name("_describe_custom")
func _describeCustom<T: CustomStringConvertible>(_ value: T) -> String { value.description }

@_silgen_name("_describe_custom_debug")
func _describeCustomDebug<T: CustomDebugStringConvertible>(_ value: T) -> String {
    value.debugDescription
}

/// Adds a literal to `start`.
@_silgen_name("_description_add_text")
func _addText(
    _ start: __owned String, _ text: Builtin.RawPointer, _ count: Builtin.Word,
    _ isExact: Builtin.Int1
) -> String {
    var piece = String(_literal: Builtin.ptrtoint_Word(text), count: Int(count))
    piece._isExact = Bool(isExact)
    return start + piece
}

@_silgen_name("_description_add_part")
func _addPart<T>(_ start: __owned String, _ part: T) -> String {
    start + _describeForDebugging(part)
}

@_silgen_name("_description_new") func _newDescription() -> String { "" }

@_silgen_name("_describe_any") func _describeAny(_ value: Any) -> String {
    _openExistential(value, do: _describe)
}

@_silgen_name("_describe_any_for_debugging") func _describeAnyForDebugging(_ value: Any) -> String {
    _openExistential(value, do: _describeForDebugging)
}

/// swiftc itself opens the existential at a call of this.
@_semantics("typechecker._openExistential(_:do:)")
func _openExistential<Existential, Content, Result>(
    _ existential: Existential, do body: (Content) throws -> Result
) rethrows -> Result { _inKernel() }

extension String {
    /// Text that may be printed, but that differs from Swift's.
    init(_roughly text: String) {
        self = text
        _isExact = false
    }
}
