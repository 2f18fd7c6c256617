// Dijkstra's algorithm with a work list, on weights that vary.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 1.3 0.45
// at: 0.2 3.0
struct Edge: Comparable {
    let to: Int
    let weight: Double
    static func < (a: Edge, b: Edge) -> Bool { a.weight < b.weight }
}

public func f(_ p: Double, _ q: Double) -> Double {
    let graph: [[Edge]] = [
        [Edge(to: 1, weight: p), Edge(to: 2, weight: q + 1)],
        [Edge(to: 2, weight: p * q), Edge(to: 3, weight: 2 * q + 1)],
        [Edge(to: 3, weight: p * p)],
        [],
    ]
    var distances = [Double?](repeating: nil, count: graph.count)
    var queue = [Edge(to: 0, weight: 0)]
    while let nearest = queue.popLast() {
        if distances[nearest.to] != nil { continue }
        distances[nearest.to] = nearest.weight
        queue += graph[nearest.to].map { Edge(to: $0.to, weight: nearest.weight + $0.weight) }
        queue.removeAll { distances[$0.to] != nil }
        queue.sort()
        queue.reverse()
    }
    assert(distances.allSatisfy { $0 != nil }, "unreachable node")
    return distances.compactMap { $0 }.reduce(0, +)
}
