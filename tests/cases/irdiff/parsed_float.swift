import Foundation

public func interpolated(_ x: Double, _ y: Double) -> Double {
    let text = "\(x)"
    return Double(text)! * y
}
public func formatted(_ x: Double) -> Double { Double(String(format: "%.9f", x))! + x }
public func printed(_ x: Double) -> Double {
    print(x)
    return x * x
}
public func constant(_ x: Double) -> Double { Double("\(1.5)")! * x }
public func timed(_ x: Double) -> Double { Duration.seconds(x) / .seconds(1) + x }
public func scaled(_ x: Double) -> Double { Duration.seconds(1.5) / .seconds(1) * x }
