// Foundation's formats, on seeded numbers and ties, and its trimming, splitting and replacing.
// run: $AREA/agree $INPUT
// needs: swiftc
import Foundation

public func rows() -> [[Double]] {
    var texts: [String] = []
    var state: UInt64 = 5
    var reals = [0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.375, 0.0005, 9.9996, 999999.5, 1e-4, 1e-5, 1e22]
    reals += [100, 0.96, 0.04, 0.06, 2.500001, .infinity, -.infinity, .nan]
    for _ in 0..<12 {
        state = state &* 6_364_136_223_846_793_005 &+ 1
        reals.append(scalbn(Double(Int64(bitPattern: state) >> 11), Int(state >> 58) - 85))
    }
    for x in reals {
        texts.append(String(format: "%f %.0f %.1f|%-8.2f|%+09.3lf", x, x, x, x, x))
        texts.append(String(format: "%e % .0E %g %.1g %12.10G", x, x, x, x, x))
    }
    for n in [0, 7, -42, 1 << 31, Int.min] {
        texts.append(
            String(
                format: "%d %ld %5d|%-5i|%05d %+.3d %u %lx %04X %o", n, n, n, n, n, n, n, n, n, n))
    }
    texts.append(String(format: "é%@ 100%% %.2f %.1f %d", "x", Float(0.1), CGFloat(2), Int8(-3)))
    for line in ["", " \t", "\n a, b ,,c\r\n", ",", "é;;è; "] {
        texts += line.components(separatedBy: ",") + line.components(separatedBy: ";;")
        texts += line.components(separatedBy: "") + line.components(separatedBy: .newlines)
        texts += line.components(separatedBy: CharacterSet(charactersIn: ";,;"))
        texts.append(line.trimmingCharacters(in: .whitespaces))
        texts.append(line.dropFirst().trimmingCharacters(in: .whitespacesAndNewlines))
        texts.append(line.range(of: ";").map { String(line[$0.lowerBound...]) } ?? "none")
        texts.append(line.contains(",,") ? "both" : line.contains("") ? "empty" : "neither")
        texts.append(
            line.prefix(6).appending("|").padding(toLength: 5, withPad: "ab", startingAt: 1))
        texts.append(line.replacingOccurrences(of: ",", with: "; "))
    }
    let rounded = [-2.5, 0.5, 1.5, 7.49, 1e15].map {
        [lround($0), lrint($0), Int(llroundf(Float($0))), ilogb($0)].map { Double($0) }
    }
    return rounded + texts.map { [-1] + $0.utf8.map { Double($0) } }
}
