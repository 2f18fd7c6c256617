// Ordinary code, which bench/sil.sh repeats with each NUMBER replaced.
public func tallyNUMBER(_ words: [String], shorterThan limit: Int) -> [String: Int] {
    var counts: [String: Int] = [:]
    for word in words where word.count < limit {
        counts[word] = (counts[word] ?? 0) + 1
    }
    return counts
}

public func smoothNUMBER(_ samples: inout [Double], weight: Double) -> Double? {
    guard var mean = samples.first else { return nil }
    var index = 1
    while index < samples.count {
        mean += (samples[index] - mean) * weight
        samples[index] = mean > 0 ? mean : -mean
        index += 1
    }
    return mean
}
