// String(format:), for the conversions d i u o x X f e E g G and @. Any other traps.

import Swift

extension CGFloat: CVarArg { var _argument: _FormatArgument { native._argument } }
extension String: CVarArg { var _argument: _FormatArgument { ._text(self) } }

/// The exact digits of a float's magnitude, of which `_point` stand before the point.
struct _Digits {
    var _digits: [UInt8] = []
    var _point = 1

    init(_ value: Double) {
        if value.isZero { return }
        let exponent = value.exponentBitPattern._word
        let twos = max(exponent, 1) &- 1075
        var rest = _Natural(value.significandBitPattern._lowWord | (exponent == 0 ? 0 : 1 &<< 52))
        rest._scale(by: 2, toThe: twos)
        rest._scale(by: 5, toThe: 0 &- twos)
        while !rest._isZero { _digits.append(UInt8(rest._divide(by: 10))) }
        _digits.reverse()
        _point = _digits.count &+ min(twos, 0)
    }

    func _digit(_ i: Int) -> UInt8 { i >= 0 && i < _digits.count ? _digits[i] : 0 }

    /// Rounds to `count` digits, and a tie to even. No zero is left at the end.
    @inline(never) mutating func _round(to count: Int) {
        var rises = _digit(count) > 5 || _digit(count) == 5 && _digit(count &- 1) & 1 == 1
        while _digits.count > max(count, 0) {
            let isBeyond = _digits.count > count &+ 1
            if _digits.removeLast() != 0 && isBeyond && _digit(count) == 5 { rises = true }
        }
        while _digits.last == (rises ? 9 : 0) { _digits.removeLast() }
        if !rises { return }
        if _digits.isEmpty { _point &+= 1 }
        _digits.append((_digits.popLast() ?? 0) &+ 1)
    }

    @inline(never) func _text(point: Int, places: Int) -> String {
        var bytes: [UInt8] = []
        for i in min(0, point &- 1)..<point &+ places where point > 0 || i >= point &- 1 {
            if i == point { bytes.append(46) }
            bytes.append(48 &+ _digit(i))
        }
        return String(_utf8: bytes)
    }

    /// `style` is f, e or g.
    @inline(never) mutating func _format(_ style: Unicode.Scalar, precision: Int) -> String {
        let count =
            style == "f" ? _point &+ precision : style == "e" ? precision &+ 1 : max(precision, 1)
        _round(to: count)
        let power = _point &- 1
        let isPlain = style == "f" || style == "g" && power >= -4 && power < count
        let point = isPlain ? _point : 1
        let text = _text(
            point: point, places: style == "g" ? max(_digits.count &- point, 0) : precision)
        if isPlain { return text }
        return text + (power < 0 ? "e-" : "e+") + power.magnitude.description._padded(to: 2)
    }
}

/// What follows a percent sign.
struct _Conversion {
    var _isLeft = false
    var _hasZeros = false
    var _sign = ""
    var _width = 0
    var _precision: Int?
    var _bits = 32
    var _letter: Unicode.Scalar = " "

    @inline(never) init(_taking format: inout Substring) {
        while true {
            if format._take("-") {
                _isLeft = true
            } else if format._take("0") {
                _hasZeros = true
            } else if format._take("+") {
                _sign = "+"
            } else if format._take(" ") {
                if _sign.isEmpty { _sign = " " }
            } else {
                break
            }
        }
        while let digit = format._takeDigit(radix: 10) { _width = _width * 10 + digit }
        if format._take(".") {
            var precision = 0
            while let digit = format._takeDigit(radix: 10) { precision = precision * 10 + digit }
            _precision = precision
        }
        while format._take("l") || format._take("z") { _bits = 64 }
        _letter = format.unicodeScalars.first ?? " "
        format = format.dropFirst()
    }

    @inline(never) func _fill(_ sign: String, _ digits: String, allowsZeros: Bool) -> String {
        if _hasZeros && allowsZeros && !_isLeft {
            return sign + digits._padded(to: _width &- sign._count)
        }
        let spaces = String(
            repeating: " " as String, count: max(_width &- sign._count &- digits._count, 0))
        return _isLeft ? sign + digits + spaces : spaces + sign + digits
    }

    @inline(never) func _apply(to argument: _FormatArgument) -> String {
        switch argument {
        case ._word(let word) where _letter._isAmong("XXddiioouuxx"):
            let isSigned = _letter == "d" || _letter == "i"
            let unused = (64 &- _bits)._lowWord
            let isNegative = isSigned && (word &<< unused)._word < 0
            let magnitude = ((isNegative ? 0 &- word : word) &<< unused) &>> unused
            let radix = _letter == "o" ? 8 : isSigned || _letter == "u" ? 10 : 16
            let digits =
                magnitude == 0 ? "" : String(magnitude, radix: radix, uppercase: _letter == "X")
            return _fill(
                isNegative ? "-" : isSigned ? _sign : "", digits._padded(to: _precision ?? 1),
                allowsZeros: _precision == nil)
        case ._real(let value) where _letter._isAmong("EEGGeg"):
            var text: String = value.isNaN ? "nan" : "inf"
            if value.isFinite {
                var digits = _Digits(value)
                text = digits._format(
                    Unicode.Scalar(_code: _letter._code | 0x20), precision: _precision ?? 6)
            }
            return _fill(
                value.sign == .minus ? "-" : _sign, _letter < "a" ? text.uppercased() : text,
                allowsZeros: value.isFinite)
        case ._text(let text) where _letter == "@" && _width == 0 && _precision == nil:
            return text
        default:
            preconditionFailure("the model lacks this conversion of a format, for this argument")
        }
    }
}

extension String {
    init(format: __shared String, _ arguments: any CVarArg...) {
        self.init(format: format, arguments: arguments)
    }

    @inline(never) init(format: __shared String, arguments: __shared [any CVarArg]) {
        var (rest, next) = (format[...], 0)
        self = ""
        while !rest.isEmpty {
            if rest._take("%%") {
                append("%" as String)
            } else if rest._take("%") {
                append(_Conversion(_taking: &rest)._apply(to: arguments[next]._argument))
                next &+= 1
            } else {
                _append(rest.unicodeScalars.removeFirst())
            }
        }
    }
}
