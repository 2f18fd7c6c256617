// Cross entropy with a stable softmax, through extensions of Array and Sequence.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 1.5 -0.5 0.3
// at: -2 4 1
import Foundation

extension Sequence where Element: AdditiveArithmetic {
    func sum() -> Element { reduce(.zero, +) }
}

extension Array where Element == Double {
    var softmax: [Double] {
        let top = self.max() ?? 0
        let raised = map { exp($0 - top) }
        let total = raised.sum()
        return raised.map { $0 / total }
    }
}

public func f(_ a: Double, _ b: Double, _ c: Double) -> Double {
    let batch = [(logits: [a, b, c], label: 0), (logits: [a * b, c, -a], label: 2)]
    return batch.map { -log($0.logits.softmax[$0.label]) }.sum() / Double(batch.count)
}
