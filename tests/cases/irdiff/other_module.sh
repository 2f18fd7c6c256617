# What packages have: a cast to their own protocol, stored properties, a custom derivative with a
# `some` parameter, and a type with the name of one that Swift's library hides.
# needs: swiftc
cat >shapes.swift <<'SWIFT'
import _Differentiation

protocol HasArea { var area: Double { get } }
struct Square: HasArea {
    var side: Double
    var area: Double { side * side }
}
struct Line { var length: Double }
struct Twice<Shape> { var shape: Shape }
extension Twice: HasArea where Shape: HasArea {
    var area: Double { 2 * shape.area }
}

public struct Extent {
    public var low, high: Double
    public init(around x: Double) { (low, high) = (-x, x * x) }
}

// Only its witness tables say what its Element is.
public struct Whole<Base: Collection>: Collection {
    let base: Base
    public init(_ base: Base) { self.base = base }
    public var startIndex: Base.Index { base.startIndex }
    public var endIndex: Base.Index { base.endIndex }
    public func index(after i: Base.Index) -> Base.Index { base.index(after: i) }
    public subscript(i: Base.Index) -> Base.Element { base[i] }
}

func area<T>(_ shape: T) -> Double { (shape as? any HasArea)?.area ?? 100 }

public func areas(_ x: Double) -> Double {
    area(Square(side: x)) + area(Line(length: x)) + area(Twice(shape: Square(side: x)))
        + area(Twice(shape: Line(length: x)))
}

// The body has no derivative, so only the custom one gives a slope.
extension Array where Element: Differentiable {
    public func pick(_ indices: some Collection<Int>) -> Element {
        withoutDerivative(at: self[indices.first!])
    }

    @derivative(of: pick, wrt: self)
    public func pickVJP(_ indices: some Collection<Int>)
        -> (value: Element, pullback: (Element.TangentVector) -> TangentVector)
    {
        (pick(indices), { v in TangentVector(self.indices.map { $0 == indices.first ? v : .zero }) })
    }
}
SWIFT
cat >m.swift <<'SWIFT'
import Shapes

public func cast(_ x: Double) -> Double { areas(x) }
public func stored(_ x: Double) -> Double { Extent(around: x).high }
public func inferred(_ x: Double) -> Double { Whole([x, x * x]).reversed()[0] }
public func opaque(_ x: Double) -> Double { [x, x * x].pick([1, 0]) }
SWIFT
swiftc -parse-as-library -module-name Shapes shapes.swift -emit-module
swiftc -parse-as-library -module-name Shapes shapes.swift -emit-silgen -o shapes.sil
swiftc -parse-as-library -module-name m -I . m.swift -emit-silgen -o m.sil
for f in cast stored inferred opaque; do
    irdiff -f $f --link=shapes.sil m.sil | irrun -f $f --link=shapes.sil --gradient --at=3
done

printf '%s\n' 'struct _StringGuts {' '  var count: Int' '}' >clash.sil
irrun -f cast --link=shapes.sil --link=clash.sil --at=1 m.sil 2>&1
