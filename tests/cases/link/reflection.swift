// Mirrors, and the names of classes.
// run: $AREA/../prelude/agree $INPUT
// run: irdiff -f mirrors rows.sil | irrun -f mirrors --check --at=1.3,0.7 >checked
// needs: swiftc

import Foundation

indirect enum Term {
    case none
    case one(Double)
    case pair(left: Double, Term)
}
class Layer: Identifiable { var bias = 0.5 }
final class Dense: Layer { var weights: [Double] = [] }
struct Model {
    var name = "m"
    var activation: (Double) -> Double = tanh
    var layer: Layer
    var deep: [[[[[[[any Equatable]]]]]]]
    var rest: (scale: Double?, Term, [String: Double])
}

func digest(_ mirror: Mirror) -> Double {
    let styles: [Mirror.DisplayStyle?] = [.struct, .class, .enum, .tuple, .optional, .collection]
    let own = Double(styles.firstIndex(of: mirror.displayStyle) ?? 9)
    return mirror.children.reduce(own + (mirror.superclassMirror.map(digest) ?? 0)) {
        let label = Double($1.label?.utf8.reduce(0) { $0 + Int($1) } ?? 0) / 100
        return $0 / 2 + label * ($1.value as? Double ?? 1) + digest(Mirror(reflecting: $1.value))
    }
}

public func mirrors(_ x: Double, _ y: Double) -> Double {
    let dense = Dense()
    (dense.bias, dense.weights) = (x * y, [x, y * y])
    let model = Model(
        layer: dense, deep: [[[[[[[x]]]]]]], rest: (y, .pair(left: x * x, .one(y)), ["k": x]))
    let isDense =
        Mirror(reflecting: model.layer).subjectType == Dense.self
        && "\(type(of: model.layer))" == "Dense"
    return digest(Mirror(reflecting: model)) + digest(Mirror(reflecting: Term.none))
        + (isDense && dense.id == model.layer.id && dense.id != Layer().id ? x : y)
}

public func rows() -> [[Double]] { [[mirrors(1.3, 0.7)]] }
