// When the objects of consumed variables are released. Each row is the order of its events.
final class Log {
    var events: [Double] = []
    func mark(_ k: Double) { events.append(k) }
}
final class Object {
    let l: Log
    var v: Double
    init(_ l: Log, _ v: Double) {
        self.l = l
        self.v = v
    }
    deinit { l.mark(v) }
}
struct Holder {
    var b: Object
    var k = 1.0
    consuming func end() {
        let l = b.l
        _ = consume self
        l.mark(5)
    }
}
struct Pair: ~Copyable {
    var b: Object
    var c: Object
}
struct Guard: ~Copyable {
    var b: Object
    deinit { b.l.mark(9) }
}
enum Choice: ~Copyable {
    case one(Object)
    case none
}
struct Nest: ~Copyable {
    var guarded: Guard
    var first: Pair
    var second: Pair
}
struct Oops: Error {}
func eat(_ b: consuming Object) { b.l.mark(3) }
func eatN(_ b: consuming Pair) { b.b.l.mark(3) }
func see(_ b: Object) { b.l.mark(4) }
func eatIf(_ a: consuming Object, _ l: Log, _ c: Bool) {
    if c {
        eat(a)
        l.mark(6)
    } else {
        l.mark(7)
    }
    l.mark(8)
}
func drop(_ a: consuming Object, _ l: Log) {
    _ = consume a
    l.mark(8)
}
func copyToLet(_ a: consuming Object, _ l: Log) {
    do {
        let c = a
        see(c)
    }
    l.mark(8)
}
func lendAndCopy(_ a: consuming Object, _ l: Log) {
    see(a)
    l.mark(8)
    eat(copy a)
    l.mark(7)
}
func eatPart(_ a: consuming Holder, _ l: Log) {
    eat(a.b)
    l.mark(8)
}
func refill(_ a: consuming Object, _ l: Log) {
    eat(a)
    l.mark(8)
    a = Object(l, 2)
    l.mark(7)
}
func dropTwo<T>(_ a: __owned T, _ l: Log) {
    let b = a
    _ = consume b
    l.mark(7)
    _ = consume a
    l.mark(8)
}
func dropGeneric<T>(_ a: consuming T, _ l: Log) {
    _ = consume a
    l.mark(8)
}
func sink<T>(_ a: consuming T) {}
func passOn<T>(_ a: consuming T, _ l: Log) {
    sink(a)
    l.mark(8)
}
func dropNoncopyable<T: ~Copyable>(_ a: consuming T, _ l: Log) {
    _ = consume a
    l.mark(8)
}
func replace(_ a: inout Object, _ l: Log) {
    _ = consume a
    l.mark(8)
    a = Object(l, 2)
}
func dropOwned(_ a: __owned Object, _ l: Log) {
    _ = consume a
    l.mark(8)
}
public func rows() -> [[Double]] {
    var rows: [[Double]] = []
    func row(_ body: (Log, Bool) throws -> Void) {
        for flag in [false, true] {
            let l = Log()
            try? body(l, flag)
            rows.append(l.events)
        }
    }
    row { l, flag in
        let a = Object(l, 11)
        if flag {
            _ = consume a
            l.mark(6)
        } else {
            l.mark(7)
        }
        l.mark(0)
    }
    row { l, flag in
        var a = Object(l, 11)
        if flag {
            _ = consume a
            l.mark(6)
        } else {
            l.mark(7)
        }
        l.mark(0)
        a = Object(l, 2)
        l.mark(3)
    }
    row { l, flag in eatIf(Object(l, 11), l, flag) }
    row { l, _ in drop(Object(l, 11), l) }
    row { l, _ in copyToLet(Object(l, 11), l) }
    row { l, _ in lendAndCopy(Object(l, 11), l) }
    row { l, _ in eatPart(Holder(b: Object(l, 11)), l) }
    row { l, _ in refill(Object(l, 11), l) }
    row { l, _ in dropTwo(Object(l, 11), l) }
    row { l, _ in dropGeneric(Object(l, 11), l) }
    row { l, _ in passOn(Object(l, 11), l) }
    row { l, _ in dropNoncopyable(Object(l, 11), l) }
    row { l, _ in
        var a = Object(l, 11)
        replace(&a, l)
        l.mark(0)
    }
    row { l, _ in dropOwned(Object(l, 11), l) }
    row { l, flag in
        let a = Pair(b: Object(l, 11), c: Object(l, 13))
        if flag {
            eatN(a)
            l.mark(6)
        } else {
            l.mark(7)
        }
        l.mark(0)
    }
    row { l, _ in
        let a = Guard(b: Object(l, 11))
        _ = consume a
        l.mark(0)
    }
    row { l, _ in
        let a = Choice.one(Object(l, 11))
        switch consume a {
        case .one(let b): see(b)
        case .none: break
        }
        l.mark(0)
    }
    row { l, flag in
        var a = Object(l, 11)
        for i in 0..<3 {
            eat(consume a)
            l.mark(0)
            if i == 1 && flag { throw Oops() }
            a = Object(l, 17)
        }
        l.mark(5)
    }
    row { l, flag in
        let a = Object(l, 11)
        if flag {
            l.mark(2)
            return
        }
        see(consume a)
        l.mark(0)
    }
    row { l, _ in Holder(b: Object(l, 11)).end() }
    row { l, _ in
        let a = [Object(l, 11), Object(l, 13)]
        let o: Object? = Object(l, 3)
        if let p = o { _ = consume p }
        _ = consume o
        l.mark(2)
        _ = consume a
        l.mark(0)
    }
    row { l, _ in
        let a = Pair(b: Object(l, 11), c: Object(l, 13))
        eat(a.b)
        l.mark(5)
        eat(a.c)
        l.mark(0)
    }
    row { l, _ in
        let a: Any = Object(l, 11)
        _ = consume a
        l.mark(0)
    }
    row { l, _ in dropNoncopyable(Pair(b: Object(l, 11), c: Object(l, 13)), l) }
    row { l, flag in
        let (a, b) = (Object(l, 11), Object(l, 13))
        _ = consume a
        l.mark(2)
        for i in 0..<3 {
            l.mark(3)
            if i == 1 && flag {
                _ = consume b
                l.mark(4)
                break
            }
        }
        l.mark(0)
    }
    row { l, flag in
        let a: Object
        if flag { a = Object(l, 11) } else { a = Object(l, 13) }
        _ = consume a
        l.mark(0)
    }
    row { l, flag in
        var a: Object? = Object(l, 11)
        weak var w = a
        let kept = consume a
        l.mark(w == nil ? 1 : 2)
        _ = consume kept
        l.mark(w == nil ? 1 : 2)
    }
    row { l, flag in
        var a: Object
        a = Object(l, 11)
        if flag { a = Object(l, 13) }
        eat(consume a)
        l.mark(0)
    }
    row { l, flag in
        let n = Nest(
            guarded: Guard(b: Object(l, 1)), first: Pair(b: Object(l, 2), c: Object(l, 3)),
            second: Pair(b: Object(l, 4), c: Object(l, 5)))
        if flag { eatN(n.second) }
        l.mark(0)
    }
    row { l, flag in
        let n = Nest(
            guarded: Guard(b: Object(l, 1)), first: Pair(b: Object(l, 2), c: Object(l, 3)),
            second: Pair(b: Object(l, 4), c: Object(l, 5)))
        if flag { _ = consume n.guarded }
        l.mark(0)
    }
    return rows
}
