// Dates, UUIDs, sets of indices and of scalars, and C's generators, on random arguments.
// run: $AREA/agree $AREA/samples.swift $INPUT
// needs: swiftc

import Foundation

extension Log {
    mutating func text(_ text: String) { list(text.utf8.map(Int.init)) }
}

func dates(_ samples: inout Samples, _ log: inout Log) {
    for _ in 0..<6 {
        let (t, step) = (Double(samples.below(4_000_000_000)) + 0.7, Double(samples.below(9)) - 4)
        let a = Date(timeIntervalSince1970: t)
        var b = a.addingTimeInterval(step)
        log.flags(a < b, a == b, a > b, a <= b, a.compare(b) == .orderedAscending)
        log.flags(Set([a, b]).count == 1, (Date.distantPast...Date.distantFuture).contains(a))
        b -= 0.1
        log.reals(b.timeIntervalSince1970, b.timeIntervalSinceReferenceDate, a.distance(to: b))
        log.reals(stride(from: a, to: a + 3, by: 1.25).map { $0.timeIntervalSince(b) }.last)
        log.text("\(a)")
    }
    log.reals(Date.distantPast.timeIntervalSince1970, Date.distantFuture.timeIntervalSince1970)
    let id = UUID(uuidString: "e621e1f8-C36C-495A-93FC-0C247A3E6E05")!
    log.text("\(id)")
    log.flags(UUID(uuid: id.uuid) == id, UUID() == UUID(), UUID(uuidString: "e621") == nil)
    log.flags(id < UUID(uuidString: "F621E1F8-0000-495A-93FC-0C247A3E6E05")!)
    log.integers(id.uuid.0, id.uuid.9, UUID().uuid.6 >> 4, UUID().uuid.8 >> 6)
}

func indexSets(_ samples: inout Samples, _ log: inout Log) {
    for _ in 0..<25 {
        var (a, b) = (IndexSet(samples.list()), IndexSet(integersIn: samples.range(9)))
        let (n, range) = (samples.below(8), samples.range(9))
        for set in [a.union(b), a.intersection(b), a.symmetricDifference(b), a.subtracting(b)] {
            log.list(set + set.reversed() + set.rangeView.map(\.count))
        }
        log.counts(a.first, a.last, a.count, a.count(in: range), a.count(in: n...))
        log.counts(a.integerGreaterThan(n), a.integerLessThan(n), a.integerLessThanOrEqualTo(n))
        log.flags(a.contains(integersIn: range), a.contains(integersIn: b), a == b, a.isEmpty)
        log.flags(a.intersects(integersIn: range), a.isSubset(of: b))
        log.counts(b.remove(n), a.update(with: n + 1), a.insert(n).memberAfterInsert)
        log.flags(a.insert(n).inserted, a.insert(20).inserted)
        a.remove(integersIn: range)
        b.insert(integersIn: n...9)
        log.list(Array(a) + b.filteredIndexSet { $0 % 2 == 0 })
        log.text("\(b)")
    }
}

func characterSets(_ log: inout Log) {
    var own = CharacterSet(charactersIn: "a"..."f")
    own.insert(charactersIn: ".-")
    own.remove(charactersIn: "c")
    log.flags(own.insert("a").inserted, own.update(with: "z") == nil, own.remove("y") == nil)
    let sets: [CharacterSet] = [
        .letters, .alphanumerics.inverted, .uppercaseLetters, .lowercaseLetters, .decimalDigits,
        .controlCharacters, .punctuationCharacters, .symbols, .whitespaces, .newlines,
        .whitespacesAndNewlines, .capitalizedLetters, .nonBaseCharacters, own, ["x", "y"],
        own.union(.decimalDigits), own.intersection(.letters), own.symmetricDifference(.letters),
    ]
    let codes = [0..<0x100, 0x391..<0x3a2, 0x3a3..<0x3aa, 0x3b1..<0x3ca, 0x410..<0x450].joined()
    for set in sets { log.list(codes.filter { set.contains(Unicode.Scalar($0)!) }) }
    log.flags(CharacterSet.letters.isSuperset(of: ["a"]), own == own.inverted.inverted)
    log.counts("ab1c".rangeOfCharacter(from: .decimalDigits).map { "ab1c"[..<$0.upperBound].count })
}

func bytes(_ samples: inout Samples, _ log: inout Log) {
    for _ in 0..<15 {
        var data = Data(samples.list().map { UInt8($0) * 50 })
        var part = data[samples.range(data.count)]
        log.counts(part.startIndex, part.endIndex, data.subdata(in: part.indices).endIndex)
        log.counts(data[part.startIndex...].count, String(data: data, encoding: .utf8)?.utf8.count)
        part.append(7)
        part.count += samples.below(3) - 1
        data.append("é!".data(using: .utf8)!)
        data.replaceSubrange(samples.range(data.count), with: part)
        log.list(((data + part).reversed() + Array(data.dropFirst())).map(Int.init))
        log.flags(part == Data(part), part == data)
        log.text("\(data)")
    }
}

func words(_ samples: inout Samples, _ log: inout Log) {
    func word() -> String {
        String((0..<6).map { _ in "abABcdez _1'.-:^`".randomElement(using: &samples)! })
    }
    for _ in 0..<60 {
        let (a, b) = (word(), word())
        log.text(
            a.capitalized + a.replacingCharacters(in: ..<a.index(after: a.startIndex), with: b))
        log.counts(a.compare(b).rawValue, a.caseInsensitiveCompare(b).rawValue)
        let found = a.dropFirst().range(of: b.prefix(1), options: .caseInsensitive)
        log.counts(found.map { a.distance(from: a.startIndex, to: $0.lowerBound) })
    }
}

func numbers(_ log: inout Log) {
    let texts = " 12 kg|-1.5e3x|+.5,1|0x1Fp1|0x|017|1e|-Infinity|nan|abc||-|99999999999999999999"
    for text in texts.components(separatedBy: "|") {
        text.withCString { start in
            var end: UnsafeMutablePointer<CChar>?
            log.reals(strtod(start, &end), Double(UnsafePointer(end!) - start), atof(start))
            for base in [0, 10, 16] as [Int32] {
                log.integers(strtol(start, &end, base), UnsafePointer(end!) - start)
            }
        }
        log.reals(strtof(text, nil), Float(atoi(text)))
    }
}

struct Failure: LocalizedError { var errorDescription: String? { "no fit" } }

public func rows() -> [[Double]] {
    var (samples, log) = (Samples(state: 9), Log())
    dates(&samples, &log)
    indexSets(&samples, &log)
    characterSets(&log)
    bytes(&samples, &log)
    words(&samples, &log)
    numbers(&log)
    let error = NSError(domain: "fit", code: 2, userInfo: [NSLocalizedDescriptionKey: "singular"])
    do { throw error } catch let e as NSError where e.code == 2 { log.text(e.domain) } catch {}
    log.flags((Failure() as Any) is NSError)
    log.text((error as any Error).localizedDescription)
    log.flags(error == NSError(domain: "fit", code: 3), error == error)
    let r = NSInsetRect(NSOffsetRect(NSMakeRect(1, 2, -3, 4.5), 0.5, 1), 0.25, 3)
    log.reals(NSMinX(r), NSMidX(r), NSMaxX(r), NSMinY(r), NSMidY(r), NSMaxY(r), NSWidth(r))
    log.reals(DBL_MAX, DBL_MIN, Double(FLT_EPSILON), Double(FLT_MAX), Double(labs(-3)))
    log.text((Failure() as any Error).localizedDescription)
    for seed in [0, 42, -7, 1 << 40 + 5] {
        log.reals(drand48(), Double(lrand48()), Double(mrand48()), Double(rand()), Double(random()))
        srand48(seed)
        srand(UInt32(truncatingIfNeeded: seed))
    }
    let x: CGFloat = -2.6
    log.reals(modf(x).0, modf(x).1, frexp(x).0, lgamma(x).0, ldexp(x, 3), scalbn(x, -1), jn(2, x))
    log.counts(frexp(x).1, lgamma(x).1, ilogb(x), remquo(x, 0.7).1)
    return log.rows
}
