// Sorting by Foundation's comparators.
// run: $AREA/agree_and_differentiable $INPUT
// needs: swiftc

import Foundation

struct Item {
    var a: Double
    var k: Int
    var o: Double?
}
struct ByAbs: SortComparator {
    var order = SortOrder.forward
    func compare(_ a: Double, _ b: Double) -> ComparisonResult {
        abs(a) < abs(b) ? .orderedAscending : abs(a) > abs(b) ? .orderedDescending : .orderedSame
    }
}
func items(_ x: Double, _ y: Double) -> [Item] {
    [
        Item(a: x, k: 2, o: y), Item(a: y, k: 1, o: nil), Item(a: x * y, k: 2, o: x),
        Item(a: 0.1, k: 1, o: 0.2),
    ]
}
func weigh(_ v: [Double]) -> Double { v.reduce(0) { 2 * $0 + $1 * $1 } }
public func byOnePath(_ x: Double, _ y: Double) -> Double {
    weigh(items(x, y).sorted(using: KeyPathComparator(\.a)).map(\.a))
}
public func byTwoPaths(_ x: Double, _ y: Double) -> Double {
    var p = items(x, y)
    p.sort(using: [KeyPathComparator(\.k, order: .reverse), KeyPathComparator(\.a)])
    return weigh(p.map(\.a))
}
public func byAnOptional(_ x: Double, _ y: Double) -> Double {
    weigh(items(x, y).sorted(using: KeyPathComparator(\.o, order: .reverse)).map(\.a)) + 3
        * weigh(items(x, y).sorted(using: KeyPathComparator(\.o)).map(\.a))
}
public func byOwnComparator(_ x: Double, _ y: Double) -> Double {
    weigh([x, y, -x * y].sorted(using: ByAbs()))
}
