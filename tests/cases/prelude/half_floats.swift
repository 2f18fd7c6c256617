// Float16, on random bit patterns and at the ties of its rounding.
// run: $AREA/agree $AREA/samples.swift $INPUT
// needs: swiftc

public func rows() -> [[Double]] {
    var (samples, log) = (Samples(state: 16), Log())
    for _ in 0..<150 {
        let (a, b) = (Float16(bitPattern: samples.integer()), samples.real() as Float16)
        let (wide, tie) = (samples.real() as Double, (Double(a) + Double(a.nextUp)) / 2)
        log.reals(a + b, a - b, a * b, a / b, -a, a.squareRoot(), a.addingProduct(b, 0.3))
        log.reals(a.ulp, a.nextUp, b.nextDown, a.binade, a.significand, b.rounded(), abs(b))
        log.reals(a.remainder(dividingBy: b), a.truncatingRemainder(dividingBy: b))
        log.reals(Float16(wide), Float16(tie), Float16(tie.nextUp), Float16(Float(tie).nextDown))
        log.reals(Float16(exactly: wide), Float16(samples.integer() as Int32), .pi, 0.1)
        log.counts(a.exponent, a.significandWidth, Int(exactly: b), a.isFinite ? Int(a) : nil)
        log.flags(a < b, a == b, a.isNormal, a.isSubnormal, a.isZero, a.isInfinite, a.isNaN)
        if a.isNaN { continue }
        log.integers(a.bitPattern, a.significandBitPattern, UInt16(a.exponentBitPattern))
        log.list("\(a)".utf8.map(Int.init))
        log.reals(Float16("\(wide)"), (SIMD2(a, 1.5) * 3).sum())
    }
    return log.rows
}
