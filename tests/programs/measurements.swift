// Foundation's measurements: conversion, arithmetic, comparison, and a dimension of the program's.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.9 0.6
// at: 0.7 -0.4
import Foundation

final class Decibels: UnitConverter {
    override func baseUnitValue(fromValue value: Double) -> Double { pow(10, value / 10) }
    override func value(fromBaseUnitValue value: Double) -> Double { 10 * log10(value) }
}

final class Gain: Dimension, @unchecked Sendable {
    static let ratio = Gain(symbol: "x", converter: UnitConverterLinear(coefficient: 1))
    static let decibels = Gain(symbol: "dB", converter: Decibels())
    override class func baseUnit() -> Gain { ratio }
}

public func f(_ x: Double, _ y: Double) -> Double {
    var length =
        Measurement(value: x, unit: UnitLength.miles) * y + Measurement(value: y, unit: .feet)
    length.value += x
    length.convert(to: .kilometers)
    let stride = UnitLength(
        symbol: "stride", converter: UnitConverterLinear(coefficient: x, constant: y))
    let heat = Measurement(value: 50 * x, unit: UnitTemperature.fahrenheit).converted(to: .celsius)
    let gain = Measurement(value: x, unit: Gain.decibels) - Measurement(value: y, unit: .ratio) / 4
    let turn = 2 / Measurement(value: y, unit: UnitAngle.radians)
    let order = length < Measurement(value: 0, unit: UnitLength.inches) ? 3.0 : 5.0
    return length.converted(to: stride).value * heat.value + gain.converted(to: .decibels).value
        + (turn + 3 * turn).converted(to: .revolutions).value * order
}
