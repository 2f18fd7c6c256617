// Series and recurrences as sequences: a custom one, an unfolded one and lazy ones.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.6 1.4
struct Chebyshev: Sequence, IteratorProtocol {
    let x: Double
    var pair: (Double, Double)

    init(_ x: Double) {
        self.x = x
        pair = (1, x)
    }

    mutating func next() -> Double? {
        defer { pair = (pair.1, 2 * x * pair.1 - pair.0) }
        return pair.0
    }
}

public func f(_ x: Double, _ y: Double) -> Double {
    var total = zip(Chebyshev(x), 1...5).map { $0 / Double($1) }.reduce(0, +)
    for term in sequence(first: y, next: { $0 * x }).prefix(6) { total += term }
    let shares = (1...6).lazy.map { (n: Int) -> Double in y / Double(n) }
    for share in shares.filter({ $0 < 0.5 }) { total += share * share }
    var term = 1.0
    for n in 1... {
        term *= y / Double(n)
        if term < 1e-17 { break }
        total += term
    }
    return total
}
