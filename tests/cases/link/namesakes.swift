// Types that are named like Foundation's, or like one inside Swift's library.
import Foundation

public class Unit {
    public func scale(_ x: Double) -> Double { x }
}

public final class UnitLength: Unit {
    public override func scale(_ x: Double) -> Double { x * x }
}

public protocol Dimension { var size: Double { get } }
extension Measurement: Dimension { public var size: Double { unit.scale(reading) } }

public struct Measurement<Tag> {
    var reading: Double
    var unit: Unit
}

extension _HashTable { struct Bucket { var weight: Double } }
struct _HashTable { var first: Bucket }

struct Mirror { var images: [Double] }
struct Duration { var mirror: Mirror }

public func total(_ x: Double) -> Double {
    let all: [any Dimension] = [Unit(), UnitLength()].map { Measurement<Int>(reading: x, unit: $0) }
    let time = Duration(mirror: Mirror(images: [all[0].size]))
    let table = _HashTable(first: .init(weight: time.mirror.images[0]))
    return table.first.weight * all[1].size * Double(MemoryLayout<_HashTable.Bucket>.size)
}
