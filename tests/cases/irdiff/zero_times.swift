import Glibc
import _Differentiation

func untaken(_ x: Double, _ y: Double) -> Double {
    let ratio = y / (x - 3)
    let logarithm = log(x - 4)
    return x > 4 ? ratio * logarithm : x * y
}

func sentinel(_ x: Double, _ y: Double) -> Double {
    [-Double.infinity, 2, 5].map { $0 * x / y }.max()!
}

func masked(_ x: Double, _ y: Double) -> Double {
    [2, Double.nan, 1].map { $0 * x * y }.filter { !$0.isNaN }.reduce(0, +)
}

func saturated(_ x: Double, _ y: Double) -> Double {
    Double(1 / (1 + expf(Float(100 * x)))) * y + x * y
}

func vanished(_ x: Double, _ y: Double) -> Double {
    cbrt(x * 0) + sqrt((x - 3) * (x - 3) + (y - 2) * (y - 2)) + hypot(x - 3, y - 2) + x * y
}

// The slope of atan is tiny here, but no zero.
func steep(_ x: Double, _ y: Double) -> Double {
    atan(1e200 * (x - 2)) * 1e200 + atan(y * .infinity)
}

func second(_ x: Double, _ y: Double) -> Double {
    gradient(at: x) { t in t * t * y + 1 / (1 + exp(400 * t)) + tanh(10 * t) * 1e25 }
}

// A slope that really is infinite or undefined stays so.
func singular(_ x: Double, _ y: Double) -> Double { sqrt(x - 3) + y * .nan }
