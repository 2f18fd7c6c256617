// Each of Foundation's units, and what tells units and measurements apart.
// run: $AREA/agree $INPUT
// needs: swiftc
import Foundation

func row<U: Dimension>(_ units: [U]) -> [Double] {
    units.flatMap { unit -> [Double] in
        let m = Measurement(value: 1.75, unit: unit)
        return [m.converted(to: .baseUnit()).value, m.converted(to: units[1]).value]
            + unit.symbol.utf8.map(Double.init)
    }
}

func comparisons() -> [Double] {
    let (m, one) = (UnitLength.meters, UnitConverterLinear(coefficient: 1))
    let (a, b) = (
        Measurement(value: 1.5, unit: UnitLength.kilometers), Measurement(value: 1500, unit: m)
    )
    let plain = Measurement(value: 2, unit: Unit(symbol: "m"))
    return [
        m == .meters, m == UnitLength(symbol: "m", converter: one),
        m == UnitLength(symbol: "x", converter: one),
        m == UnitMass(symbol: "m", converter: one), Unit(symbol: "m") == m, m == Unit(symbol: "m"),
        UnitConverter() == UnitConverter(), a == b, a < b, a <= b, a > b / 2,
        Set([a, b]).count == 1,
        a == Measurement(value: 1500, unit: UnitMass.kilograms), plain + plain == plain * 2,
        plain == Measurement(value: 2, unit: Unit(symbol: "k")),
        "\(a + a) \(a - b)" == "3.0 km 0.0 m",
    ].map { $0 ? 1 : 0 }
}

public func rows() -> [[Double]] {
    [
        comparisons(),
        row([.metersPerSecondSquared, .gravity] as [UnitAcceleration]),
        row(
            [.degrees, .arcMinutes, .arcSeconds, .radians, .gradians, .revolutions] as [UnitAngle]),
        row(
            [
                .squareMeters, .squareMegameters, .squareKilometers, .squareCentimeters,
                .squareMillimeters, .squareMicrometers, .squareNanometers, .squareInches,
                .squareFeet, .squareYards, .squareMiles, .acres, .ares, .hectares,
            ] as [UnitArea]),
        row(
            [.seconds, .picoseconds, .nanoseconds, .microseconds, .milliseconds, .minutes, .hours]
                as [UnitDuration]),
        row(
            [
                .coulombs, .megaampereHours, .kiloampereHours, .ampereHours, .milliampereHours,
                .microampereHours,
            ] as [UnitElectricCharge]),
        row(
            [.amperes, .megaamperes, .kiloamperes, .milliamperes, .microamperes]
                as [UnitElectricCurrent]),
        row(
            [.volts, .megavolts, .kilovolts, .millivolts, .microvolts]
                as [UnitElectricPotentialDifference]),
        row([.ohms, .megaohms, .kiloohms, .milliohms, .microohms] as [UnitElectricResistance]),
        row([.joules, .kilojoules, .kilocalories, .calories, .kilowattHours] as [UnitEnergy]),
        row(
            [
                .hertz, .terahertz, .gigahertz, .megahertz, .kilohertz, .millihertz, .microhertz,
                .nanohertz,
            ] as [UnitFrequency]),
        row(
            [
                .meters, .megameters, .kilometers, .hectometers, .decameters, .decimeters,
                .centimeters, .millimeters, .micrometers, .nanometers, .picometers, .inches, .feet,
                .yards, .miles, .scandinavianMiles, .lightyears, .nauticalMiles, .fathoms,
                .furlongs, .astronomicalUnits, .parsecs,
            ] as [UnitLength]),
        row(
            [
                .kilograms, .grams, .decigrams, .centigrams, .milligrams, .micrograms, .nanograms,
                .picograms, .ounces, .pounds, .stones, .metricTons, .shortTons, .carats,
                .ouncesTroy, .slugs,
            ] as [UnitMass]),
        row(
            [
                .watts, .terawatts, .gigawatts, .megawatts, .kilowatts, .milliwatts, .microwatts,
                .nanowatts, .picowatts, .femtowatts, .horsepower,
            ] as [UnitPower]),
        row(
            [
                .newtonsPerMetersSquared, .gigapascals, .megapascals, .kilopascals, .hectopascals,
                .inchesOfMercury, .bars, .millibars, .millimetersOfMercury,
                .poundsForcePerSquareInch,
            ] as [UnitPressure]),
        row([.metersPerSecond, .kilometersPerHour, .milesPerHour, .knots] as [UnitSpeed]),
        row([.kelvin, .celsius, .fahrenheit] as [UnitTemperature]),
        row(
            [
                .liters, .megaliters, .kiloliters, .deciliters, .centiliters, .milliliters,
                .cubicKilometers, .cubicMeters, .cubicDecimeters, .cubicCentimeters,
                .cubicMillimeters, .cubicInches, .cubicFeet, .cubicYards, .cubicMiles, .acreFeet,
                .bushels, .teaspoons, .tablespoons, .fluidOunces, .cups, .pints, .quarts, .gallons,
                .imperialTeaspoons, .imperialTablespoons, .imperialFluidOunces, .imperialPints,
                .imperialQuarts, .imperialGallons, .metricCups,
            ] as [UnitVolume]),
    ]
}
