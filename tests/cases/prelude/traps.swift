// The library traps where Swift's does.
// run: swiftc -suppress-warnings -emit-silgen -parse-as-library -module-name m $INPUT -o traps.sil
// run: for n in $(seq 0 15); do irrun -f fail --at=$n,3 traps.sil 2>&1 | sed -n '1s/.*error: //p' || true; done
// needs: swiftc
public func fail(_ which: Int, _ n: Int) -> Double {
    var xs = [1.0, 2, 3]
    switch which {
    case 0: return xs[n]
    case 1: xs[n - 4] = 0
    case 2: return xs[1...][n - 3]
    case 3: xs = Array(xs[1...n])
    case 4: xs.removeLast(n + 1)
    case 5: xs = Array(repeating: 0, count: -n)
    case 6: for i in n..<1 { xs[i] = 0 }
    case 7: return Double(Int.max - 2 + n)
    case 8: return Double(n / (n - 3))
    case 9: return Double(Int(xs[0] / 0))
    case 10: return Double(UInt8(n * 100))
    case 11: return xs.first { $0 > 3 }!
    case 12: precondition(n < 3)
    case 13: assert(n < 3, "too many: \(n)")
    case 14: fatalError("not written")
    default: return SIMD3(1.0, 2, 3)[n]
    }
    return xs[0]
}
