// The standard streams, and the end of the process.

import Swift

struct _IO_FILE {}

typealias _Stream = UnsafeMutablePointer<_IO_FILE>?

@_silgen_name("builtin.print_error_byte") func _printErrorByte(_ byte: Builtin.Int8)

@inline(never) func _write(_ byte: UInt8, to descriptor: Int) {
    if descriptor == 2 { _printErrorByte(byte._value) } else { _printByte(byte._value) }
}

/// What the linker puts for `stdout` and `stderr`. It leads nowhere, and its offset is the descriptor.
@_silgen_name("_standard_stream")
func _standardStream(_ owner: Builtin.RawPointer, _ descriptor: Builtin.Int64) -> _Stream {
    UnsafeMutablePointer(_owner: owner, _offset: Int(descriptor))
}

@_silgen_name("c.fputs") func _fputs(_ text: UnsafePointer<Int8>?, _ stream: _Stream) -> Int32 {
    var place = text!
    while place.pointee != 0 {
        _write(UInt8(bitPattern: place.pointee), to: stream!._offset)
        place += 1
    }
    return 1
}

// The host buffers the streams as it likes.
@_silgen_name("c.fflush") func _fflush(_ stream: _Stream) -> Int32 { 0 }
@_silgen_name("c.setbuf") func _setbuf(_ stream: _Stream, _ buffer: UnsafeMutablePointer<Int8>?) {}

@_silgen_name("c.exit") func _exit(_ status: Int32) -> Never {
    fatalError("the program called exit")
}
@_silgen_name("c.abort") func _abort() -> Never { fatalError("the program called abort") }
