// A decaying oscillation, and how far it misses some measurements.
import _Differentiation
import Glibc

public struct Model: Differentiable {
    var amplitude: Double
    var decay: Double
    var frequency: Double

    func height(at time: Double) -> Double {
        amplitude * exp(-decay * time) * cos(frequency * time)
    }
}

public struct Sample {
    var time: Double
    var height: Double
}

public func loss(_ model: Model, _ samples: [Sample]) -> Double {
    var sum = 0.0
    for sample in samples {
        let miss = model.height(at: sample.time) - sample.height
        sum += miss * miss
    }
    return sum / Double(samples.count)
}
