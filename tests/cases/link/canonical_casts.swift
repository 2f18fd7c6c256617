// Casts of references and metatypes where SIL has no ownership.
protocol Owned: AnyObject { var share: Double { get } }
class Animal {}
final class Dog: Animal, Owned { var share = 3.0 }

public func f(_ x: Double) -> Double {
    let animal = x > 0 ? Dog() : Animal()
    let object: AnyObject = animal
    let kind: Any.Type = type(of: object)
    let share = (animal as? any Owned)?.share ?? 5
    return share + (kind is any Owned.Type ? 10 * (object as! any Owned).share : 100)
}
