// Trimming, splitting and replacing, as code that reads a table of numbers does.

import FoundationEssentials
import Swift
import _StringProcessing

extension StringProtocol {
    func appending<T: StringProtocol>(_ other: T) -> String { String(self) + String(other) }

    /// Unlike Swift's own, this finds no empty string.
    func contains<T: StringProtocol>(_ other: T) -> Bool { range(of: other) != nil }

    func range<T: StringProtocol>(
        of other: T, options: String.CompareOptions = [], range: Range<Index>? = nil,
        locale: Locale? = nil
    ) -> Range<Index>? {
        if other.isEmpty { return nil }
        let text = options._applied(to: _substring[range ?? startIndex..<endIndex])
        return text._ranges(of: options._applied(to: other._substring), limit: 1).first
    }

    func compare<T: StringProtocol>(
        _ other: T, options: String.CompareOptions = [], range: Range<Index>? = nil,
        locale: Locale? = nil
    ) -> ComparisonResult {
        let x = String(options._applied(to: _substring[range ?? startIndex..<endIndex]))
        let y = String(options._applied(to: other._substring))
        precondition((x + y).utf8.allSatisfy { $0 < 128 }, "the model's compare takes only ASCII")
        return ComparisonResult(_comparing: x, y)
    }

    func caseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        compare(other, options: .caseInsensitive)
    }

    func replacingCharacters<T: StringProtocol, R: RangeExpression>(in range: R, with text: T)
        -> String where R.Bound == Index
    {
        let bounds = range.relative(to: _substring)
        return substring(to: bounds.lowerBound) + String(text) + substring(from: bounds.upperBound)
    }

    func substring(from start: Index) -> String { String(_substring[start...]) }
    func substring(to end: Index) -> String { String(_substring[..<end]) }
    func substring(with range: Range<Index>) -> String { String(_substring[range]) }

    func padding<T: StringProtocol>(toLength length: Int, withPad pad: T, startingAt start: Int)
        -> String
    {
        var result = String(self)
        precondition(
            (result + String(pad)).utf16.count == count + pad.count,
            "the model pads only characters of one UTF-16 code unit")
        var filling = pad._substring.dropFirst(start)
        while result.count < length {
            precondition(!filling.isEmpty, "the padding starts past its end")
            result.append(contentsOf: filling)
            filling = pad._substring
        }
        return String(result.prefix(length))
    }

    func trimmingCharacters(in set: CharacterSet) -> String {
        var scalars = _substring.unicodeScalars
        while let first = scalars.first, set.contains(first) { scalars = scalars.dropFirst() }
        while let last = scalars.last, set.contains(last) { scalars = scalars.dropLast() }
        return String(Substring(scalars))
    }

    func rangeOfCharacter(
        from set: CharacterSet, options: String.CompareOptions = [], range: Range<Index>? = nil
    ) -> Range<Index>? {
        precondition(options.isEmpty, "the model searches without options")
        let scalars = _substring[range ?? startIndex..<endIndex].unicodeScalars
        return scalars.firstIndex { set.contains($0) }.map { $0..<scalars.index(after: $0) }
    }

    func components(separatedBy separator: CharacterSet) -> [String] {
        _substring.unicodeScalars
            .split(omittingEmptySubsequences: false) { separator.contains($0) }
            .map { String(Substring($0)) }
    }

    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement, options: String.CompareOptions = [],
        range: Range<Index>? = nil
    ) -> String {
        precondition(
            options.isEmpty && range == nil, "the model replaces without options or a range")
        return components(separatedBy: target).joined(separator: String(replacement))
    }
}
