// Text through pointers: C strings in each encoding, well formed or not, and buffers of UTF-8.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.9 0.6
struct Stop: Error {}

/// Any change of a unit, or of their order, changes the sum.
struct Checksum {
    var sum = 0
    mutating func add(_ n: Int) { sum = (sum * 31 + n + 200) % 1_000_003 }
    mutating func add(_ text: (some StringProtocol)?) {
        guard let text else { return add(-1) }
        for byte in text.utf8 { add(Int(byte)) }
        add(-2)
    }
    mutating func add<T: FixedWidthInteger>(terminated p: UnsafePointer<T>) {
        var i = 0
        repeat {
            add(Int(p[i]))
            i += 1
        } while p[i - 1] != 0
    }

    mutating func addThroughProtocol<S: StringProtocol>(_ text: S) {
        add(text.withCString { S(cString: $0) })
        add(text.withCString(encodedAs: UTF16.self) { S(decodingCString: $0, as: UTF16.self) })
    }

    mutating func addBytes(_ p: UnsafePointer<UInt8>) { add(terminated: p) }
    mutating func addCharacters(_ p: UnsafePointer<CChar>?) { add(terminated: p!) }
}

func encodings(_ c: inout Checksum, _ text: String) {
    var (whole, part) = (text, text.dropFirst())
    whole.withCString { c.add(terminated: $0) }
    part.withCString { c.add(Substring(cString: $0)) }
    whole.withCString(encodedAs: Unicode.ASCII.self) { c.add(terminated: $0) }
    whole.withCString(encodedAs: UTF16.self) { c.add(terminated: $0) }
    part.withCString(encodedAs: UTF32.self) { c.add(terminated: $0) }
    part.withCString(encodedAs: UTF8.self) { c.add(Substring(decodingCString: $0, as: UTF8.self)) }
    whole.withUTF8 { for byte in $0 { c.add(Int(byte)) } }
    part.withUTF8 { c.add(String(decoding: $0, as: UTF8.self)) }
    c.add(whole.utf8.withContiguousStorageIfAvailable { $0.count } ?? -1)
    c.add(part.utf8.withContiguousStorageIfAvailable { String(decoding: $0, as: UTF8.self) })
    c.add((try? whole.withCString { _ -> Int in throw Stop() }) ?? 7)
    c.addThroughProtocol(whole)
    c.addThroughProtocol(part)
    c.addBytes(text)
    c.addCharacters(text)
}

func decodings(_ c: inout Checksum, _ bytes: [UInt8]) {
    let signed = bytes.map { CChar(bitPattern: $0) }
    c.add(String(cString: bytes) + String(cString: signed))
    bytes.withUnsafeBufferPointer {
        c.add(String(cString: $0.baseAddress!))
        for repairs in [true, false] {
            let decoded = String.decodeCString(
                $0.baseAddress, as: UTF8.self, repairingInvalidCodeUnits: repairs)
            c.add(decoded?.result)
            c.add(decoded?.repairsMade == true ? 1 : 0)
        }
    }
    signed.withUnsafeBufferPointer {
        c.add(String(cString: $0.baseAddress!))
        c.add(String(validatingCString: $0.baseAddress!))
    }
    c.add(String(unsafeUninitializedCapacity: 20) { $0.initialize(fromContentsOf: bytes) })
}

public func f(_ x: Double, _ y: Double) -> Double {
    var c = Checksum()
    for text in ["", "plain text of some length", "aé€😀z", "in\0ner"] { encodings(&c, text) }
    let samples: [[UInt8]] = [
        [0], [65, 0xC3, 0xA9, 0, 66], [0xE2, 0x82, 65, 0xFF, 0], [0xED, 0xA0, 0],
    ]
    for bytes in samples { decodings(&c, bytes) }
    c.add(String.decodeCString(nil as UnsafePointer<UInt16>?, as: UTF16.self)?.result)
    c.add(try? String(unsafeUninitializedCapacity: 1) { _ in throw Stop() })
    c.add(UnsafeBufferPointer<Int>(start: nil, count: 0).debugDescription)
    c.add("\(UnsafeMutableBufferPointer<Int>(start: nil, count: 0))")
    return Double(c.sum) * x * y
}
