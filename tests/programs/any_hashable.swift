// Casts to and from AnyHashable.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.9 0.6
protocol Valued { var value: Double { get } }
struct Tagged: Hashable, Valued { var value: Double }
struct Plain { var value: Double }
enum Side { case left, right }
class Base {}

final class Keyed: Base, Hashable {
    static func == (a: Keyed, b: Keyed) -> Bool { a === b }
    func hash(into hasher: inout Hasher) {}
}

func weigh(_ item: Any) -> Double {
    guard let key = item as? AnyHashable else { return 0.25 }
    if let valued = key as? any Valued { return valued.value * valued.value }
    if let real = key as? Double { return 3 * real }
    if let whole = key as? Int { return Double(whole) }
    return key is Side ? 5 : key is Base ? 7 : key == AnyHashable("a") ? 11 : 13
}

public func f(_ x: Double, _ y: Double) -> Double {
    let items: [Any] = [
        x, 2, Int8(2), "a", Tagged(value: y), Plain(value: x), Side.left, Base(), Keyed() as Base,
        AnyHashable(x * y), [1], Optional(y) as Any, (1, 2),
    ]
    // The model cannot tell whether this is Hashable, which matters only if it is asked.
    let other: Any = [Plain(value: y)]
    var sum = (AnyHashable(x) as! Double) * (other as! [Plain])[0].value
    for (i, item) in items.enumerated() { sum += Double(i + 1) * weigh(item) }
    if Side.right as Any is any Equatable { sum += x }
    return sum
}
