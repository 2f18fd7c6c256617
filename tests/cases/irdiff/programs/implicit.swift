// Code that runs without a call: lazy initialisers and deinits.
var level = 0.0
let square = level * level + 1
func lazyRead(_ x: Double, _ y: Double) -> Double {
    level = x * y
    return square * y
}
func setUp() -> Int {
    level *= 3
    return 2
}
let factor = setUp()
func lazyWrite(_ x: Double, _ y: Double) -> Double {
    level = x * y
    let count = factor
    return level * Double(count)
}
enum Tables {
    static let powers = [level, level * level]
    static let chained = powers[1] + square
    static var weights = [0.5, 0.25]
}
func lazyStatic(_ x: Double, _ y: Double) -> Double {
    level = x
    var sum = 0.0
    for _ in 0..<3 {
        sum += Tables.chained * y
        level *= y
    }
    return sum
}
@inline(never) func isLarge() -> Bool { square > 4 }
// The first use may be one that needs no derivative itself.
func lazyElsewhere(_ x: Double, _ y: Double) -> Double {
    level = x
    if x > 0 && isLarge() { level = 0 } else { level = y }
    return square
}
func lazyConstant(_ x: Double, _ y: Double) -> Double {
    Tables.weights[0] = x
    return Tables.weights[0] * Tables.weights[1] * y
}
var total = 1.0
final class Doubler { deinit { total *= 2 } }
var kept: Doubler? = Doubler()
func globalObject(_ x: Double, _ y: Double) -> Double {
    total = x * y
    kept = nil
    return total
}
class Plain {}
final class Tripler: Plain { deinit { total *= 3 } }
final class Owner { var part: Plain? }
func givenObject(_ x: Double, _ owner: Owner) -> Double {
    total = x
    owner.part = nil
    return total
}
func noObject(_ x: Double, _ y: Double) -> Double {
    total = x * y
    return total
}
final class Cache {
    var seed = 0.0
    lazy var cube = seed * seed * seed
}
func lazyProperty(_ x: Double, _ y: Double) -> Double {
    let cache = Cache()
    cache.seed = x
    return cache.cube * y
}
var watched = 0.0 { didSet { total = watched * oldValue } }
func observer(_ x: Double, _ y: Double) -> Double {
    watched = x
    watched = y
    return total
}
var hook: (Double) -> Double = { $0 * level }
func lazyClosure(_ x: Double, _ y: Double) -> Double {
    level = x
    return hook(y)
}
var samples = [1.0, 2.0, 6.0]
let lastSquared = samples[2] * samples[2]
func lazyOfTable(_ x: Double, _ y: Double) -> Double {
    let both = [x, y]
    return both[0] * both[1] * lastSquared
}
func lazyOfChangedTable(_ x: Double, _ y: Double) -> Double {
    samples[2] = x
    return y * lastSquared
}
final class Wrapper<T> { var content: T? }
var anything: AnyObject?
func anyObject(_ x: Double, _ y: Double) -> Double {
    total = x * y
    anything = nil
    return total
}
