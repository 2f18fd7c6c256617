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

# A linked function's type must not get the layout of another with its name.
cat >one.swift <<'SWIFT'
private struct Span2 { var low, high: Double }
public func width(_ x: Double) -> Double { let s = Span2(low: x, high: 4 * x); return s.high - s.low }
SWIFT
sed 's/var low, high/var high, low/; s/low: x, high: 4 \* x/high: 4 * x, low: x/; s/width/length/' one.swift >two.swift
swiftc -parse-as-library -module-name One one.swift -emit-silgen -o one.sil
swiftc -parse-as-library -module-name Two two.swift -emit-silgen -o two.sil
swiftc -parse-as-library -module-name Two -wmo one.swift two.swift -emit-silgen -o both.sil
cat >calls.swift <<'SWIFT'
@_silgen_name("$s3One5widthyS2dF") func width(_: Double) -> Double
@_silgen_name("$s3Two6lengthyS2dF") func length(_: Double) -> Double
public func first(_ x: Double) -> Double { width(x) }
public func second(_ x: Double) -> Double { length(x) }
SWIFT
swiftc -parse-as-library calls.swift -emit-silgen -o calls.sil
cat one.sil calls.sil >own.sil
irrun -f first --at=1 --link=one.sil --link=two.sil calls.sil
for files in '--link=one.sil --link=two.sil calls.sil' '--link=both.sil calls.sil' '--link=two.sil own.sil'; do
    # shellcheck disable=SC2086 # several words
    irrun -f second --at=1 $files 2>refusal && exit 1
    grep -q "type 'Span2'.*type-clash" refusal
done
