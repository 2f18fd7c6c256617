// Durations, on random arguments.
// run: $AREA/agree $AREA/samples.swift $INPUT
// needs: swiftc

public func rows() -> [[Double]] {
    var (samples, log) = (Samples(state: 5), Log())
    func add(_ values: Duration...) {
        for value in values { log.integers(value._high, Int64(bitPattern: value._low)) }
    }
    for _ in 0..<40 {
        let (n, m) = (Int(samples.integer() as Int32), samples.integer() as Int16)
        let x = Double(samples.integer() as Int32) / Double(1 + samples.below(100_000))
        let a = Duration(secondsComponent: Int64(n), attosecondsComponent: samples.integer())
        var b = Duration.milliseconds(x)
        add(
            .seconds(n), .milliseconds(m), .microseconds(n),
            .nanoseconds(samples.integer() as UInt64))
        add(.seconds(x), b, .microseconds(x), .nanoseconds(x))
        add(a + b, a - b, a * m, a / (Int(m) | 1))
        add(a * (x / 1e4), b * 0.37, a / (x.magnitude + 0.5), Duration.nanoseconds(1) / 7.0)
        log.integers(a.components.seconds, a.components.attoseconds)
        log.reals(a / b, b / .seconds(1))
        log.flags(a < b, a == b, max(a, b) == a, Set([a, b, a]).count == 2, b >= .zero)
        log.list("\(b)".utf8.map(Int.init))
        b += a
        b *= 3
        b /= 7
        b -= .seconds(1)
        add(b, [a, b].reduce(.zero, +))
    }
    return log.rows
}
