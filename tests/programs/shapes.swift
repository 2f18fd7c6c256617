// Existential values of a protocol in an array.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 1.5 0.8
protocol Shape {
    var area: Double { get }
    mutating func scale(by factor: Double)
}

struct Circle: Shape {
    var radius: Double
    var area: Double { .pi * radius * radius }
    mutating func scale(by factor: Double) { radius *= factor }
}

struct Rectangle: Shape {
    var width, height: Double
    var area: Double { width * height }
    mutating func scale(by factor: Double) { (width, height) = (width * factor, height * factor) }
}

public func f(_ a: Double, _ b: Double) -> Double {
    var shapes: [any Shape] = [Circle(radius: a), Rectangle(width: a, height: b)]
    shapes[1].scale(by: b)
    return shapes.reduce(0) { $0 + $1.area }
}
