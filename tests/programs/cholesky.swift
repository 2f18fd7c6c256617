// The log-likelihood of a Gaussian process, through a matrix type with a subscript.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 0.8 1.3 0.2
import Foundation

struct Matrix {
    let rows: Int, columns: Int
    private var values: [Double]

    init(rows: Int, columns: Int, entry: (Int, Int) -> Double = { _, _ in 0 }) {
        self.rows = rows
        self.columns = columns
        values = (0..<rows * columns).map { entry($0 / columns, $0 % columns) }
    }

    subscript(row: Int, column: Int) -> Double {
        get {
            assert((0..<rows).contains(row) && (0..<columns).contains(column))
            return values[row * columns + column]
        }
        set { values[row * columns + column] = newValue }
    }

    var cholesky: Matrix {
        var l = Matrix(rows: rows, columns: columns)
        for i in 0..<rows {
            for j in 0...i {
                l[i, j] = self[i, j]
                for k in 0..<j { l[i, j] -= l[i, k] * l[j, k] }
                l[i, j] = i == j ? l[i, j].squareRoot() : l[i, j] / l[j, j]
            }
        }
        return l
    }
}

let times = [0.0, 0.4, 1.1, 1.9]
let observed = [0.3, 0.9, -0.2, 0.5]

public func f(_ length: Double, _ scale: Double, _ noise: Double) -> Double {
    let l = Matrix(rows: 4, columns: 4) { (i: Int, j: Int) -> Double in
        scale * exp(-pow(times[i] - times[j], 2) / (2 * length * length)) + (i == j ? noise : 0)
    }.cholesky
    var z: [Double] = []
    z.reserveCapacity(4)
    var result = -2 * log(2 * Double.pi)
    for (i, y) in observed.enumerated() {
        var rest = y
        for (j, known) in z.enumerated() { rest -= l[i, j] * known }
        z.append(rest / l[i, i])
        result -= 0.5 * z[i] * z[i] + log(l[i, i])
    }
    return result
}
