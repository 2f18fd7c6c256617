// Three bodies under gravity, with SIMD3.
// run: $AREA/check $INPUT
// needs: swiftc
// at: 1.0 0.6
// at: 2.5 -0.3
struct Body {
    var position: SIMD3<Double>
    var velocity = SIMD3<Double>.zero
    let mass: Double
}

func length(_ v: SIMD3<Double>) -> Double { (v * v).sum().squareRoot() }

func cross(_ a: SIMD3<Double>, _ b: SIMD3<Double>) -> SIMD3<Double> {
    SIMD3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

public func f(_ mass: Double, _ speed: Double) -> Double {
    var bodies = [
        Body(position: .zero, mass: mass),
        Body(position: [1, 0, 0], velocity: SIMD3(0, speed, 0.1), mass: 0.1),
        Body(position: SIMD3(repeating: -1), velocity: SIMD3(x: speed, y: 0, z: 0), mass: 0.2),
    ]
    let dt = 0.05
    for _ in 1...6 {
        for i in bodies.indices {
            for j in bodies.indices where j != i {
                let d = bodies[j].position - bodies[i].position
                let r = length(d)
                bodies[i].velocity += dt * bodies[j].mass * d / (r * r * r)
            }
        }
        for i in bodies.indices { bodies[i].position += bodies[i].velocity * dt }
    }
    bodies[1].position.z *= 2
    return length(cross(bodies[1].position, -bodies[2].velocity)) + bodies[0].position[1]
}
