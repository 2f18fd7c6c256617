import Foundation

/// Its derivative is the mean of the very numbers that the value drew.
public func noisy(_ x: Double) -> Double {
    var total = 0.0
    for _ in 0..<4000 { total += x * Double.random(in: 0..<1) }
    return total / 4000
}

/// 0 if all is in range, and else the number of the first that is not.
public func faults(_ now: Double) -> Int {
    let (clock, start, ticks) = (ContinuousClock(), Date(), DispatchTime.now())
    var deck = Array(0..<30)
    let (instant, took) = (clock.now, clock.measure { deck.shuffle() })
    let checks = [
        deck != Array(0..<30), deck.sorted() == Array(0..<30), deck.shuffled() != deck,
        Set((0..<99).map { _ in Int.random(in: 1...3) }) == [1, 2, 3],
        Set((0..<99).map { _ in Bool.random() }).count == 2, deck.contains(deck.randomElement()!),
        all(SIMD4<Float>.random(in: 1..<2) .>= 1), UUID() != UUID(),
        abs(start.timeIntervalSince1970 - now) < 600, abs(Double(time(nil)) - now) < 600,
        took > .zero, took <= clock.now - instant, start.timeIntervalSinceNow <= 0,
        DispatchTime.now().uptimeNanoseconds > ticks.uptimeNanoseconds,
    ]
    return checks.firstIndex(of: false).map { $0 + 1 } ?? 0
}

public func half(_ x: Double) -> Double { Double(Float16(x) * Float16(x)) }
public func pointer(_ p: UnsafeBufferPointer<Double>) -> Double { p[0] }
public func unmeasured() -> Int { MemoryLayout<Result<Bool, Never>>.size }

public func complain(_ x: Double) -> Double {
    dump([x], name: "x")
    fputs("one\n", stdout)
    fflush(stdout)
    fputs("two \(x)\n", stderr)
    FileHandle.standardError.write(Data("three\n".utf8))
    if x < 0 { exit(1) }
    return x * x
}

/// Swift bridges the number, which the model cannot.
public func bridged() -> Int { ([1.5] as [Any]).count { $0 is NSObject } }
