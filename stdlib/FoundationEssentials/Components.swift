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
        static let caseInsensitive = CompareOptions(rawValue: 1)

        /// Each character keeps its place.
        func _applied(to text: Substring) -> Substring {
            if isEmpty { return text }
            precondition(self == .caseInsensitive, "the model has no option but caseInsensitive")
            precondition(
                text.base.utf8.allSatisfy { $0 < 128 }, "the model ignores case only in ASCII")
            return text.base.lowercased()[text.startIndex..<text.endIndex]
        }
    }
}

extension StringProtocol {
    /// A word starts at each letter that follows none, unless only apostrophes or accents come between.
    var capitalized: String {
        var (result, isInWord) = ("", false)
        for character in self {
            precondition(character.isASCII, "the model capitalises only ASCII")
            result += isInWord ? character.lowercased() : character.uppercased()
            isInWord = character.isLetter || isInWord && "'^`".contains(character)
        }
        return result
    }

    func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
        if separator.isEmpty { return [String(self)] }
        return _substring.split(separator: separator._substring, omittingEmptySubsequences: false)
            .map { String($0) }
    }
}
