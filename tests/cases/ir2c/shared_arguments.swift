import _Differentiation

func pair(_ x: [Double], _ y: [Double]) -> Double { x[0] * y[1] + 10 * y[0] }

// The second is a constant.
func half(_ x: [Double], _ y: [Double]) -> Double { x[0] * y[1] + 10 * y[0] }

func grid(_ rows: [[Double]]) -> Double { rows[0][0] * rows[1][1] + 10 * rows[2][0] }

func first(_ x: [Double], _ y: [Double]) -> [Double] { x }

func scale(_ x: inout [Double], _ y: [Double]) {
    x[0] *= y[1]
    x[1] *= y[0]
}

// Here the buffers are shared inside the C, which must still tell them apart.
func inside(_ a: [Double]) -> [Double] {
    let (dx, dy) = gradient(at: a, a, of: pair)
    let rows = gradient(at: Array(repeating: a, count: 3), of: grid)
    return dx.base + dy.base + rows.base.flatMap { $0.base }
}
