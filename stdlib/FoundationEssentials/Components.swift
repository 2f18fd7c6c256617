// The part of Foundation's API for text that has a module of its own.

import Swift
import _StringProcessing

/// Nothing makes one. It is the type of an argument that is nil by default.
struct Locale { let _identifier: String }

extension String {
    struct CompareOptions: OptionSet {
        let _bits: UInt

        init(rawValue: UInt) { _bits = rawValue }
        var rawValue: UInt { _bits }
    }
}

extension StringProtocol {
    func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
        if separator.isEmpty { return [String(self)] }
        return _substring.split(separator: separator._substring, omittingEmptySubsequences: false)
            .map { String($0) }
    }
}
