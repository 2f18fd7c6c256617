// A day of heating two rooms: nested structs, a thermostat, and a comfort-plus-energy cost.
import _Differentiation
import Glibc

struct Wall: Differentiable {
    var temperature: Double
    var conductance: Double
    var capacity: Double
}

struct Heater: Differentiable {
    var gain: Double
    var setPoint: Double
    @noDerivative var limit: Double

    func output(at temperature: Double) -> Double {
        let demand = gain * (setPoint - temperature)
        if demand < 0 { return 0 }
        return demand > limit ? limit : demand
    }
}

struct Room: Differentiable {
    var air: Double
    var capacity: Double
    var wall: Wall
    var heater: Heater

    /// Advances by `dt` hours and returns the heating energy used.
    mutating func advance(outside: Double, inflow: Double, dt: Double) -> Double {
        let heat = heater.output(at: air)
        let toWall = wall.conductance * (air - wall.temperature)
        let toOutside = wall.conductance * (wall.temperature - outside)
        air += dt * (heat + inflow - toWall) / capacity
        wall.temperature += dt * (toWall - toOutside) / wall.capacity
        return heat * dt
    }
}

struct Building: Differentiable {
    var office: Room
    var store: Room
    var door: Double
    var energy: Double

    mutating func advance(hour: Double, dt: Double) {
        let phase = (hour - 9) * 0.2618
        let outside = 6 + 5 * sin(phase)
        let sunlight = hour > 8 && hour < 17 ? 3.0 : 0.0
        let throughDoor = door * (office.air - store.air)
        let officeEnergy = office.advance(outside: outside, inflow: sunlight - throughDoor, dt: dt)
        let storeEnergy = store.advance(outside: outside, inflow: throughDoor, dt: dt)
        energy += officeEnergy + storeEnergy
    }
}

func makeRoom(conductance: Double, heater: Heater, size: Double) -> Room {
    let wall = Wall(temperature: 12, conductance: conductance * size, capacity: 20 * size)
    return Room(air: 15, capacity: 4 * size, wall: wall, heater: heater)
}

@differentiable(reverse)
public func f(_ conductance: Double, _ gain: Double, _ setPoint: Double, _ door: Double) -> Double {
    let main = Heater(gain: gain, setPoint: setPoint, limit: 6.5)
    let frostGuard = Heater(gain: gain / 2, setPoint: 12.5, limit: 2)
    var building = Building(
        office: makeRoom(conductance: conductance, heater: main, size: 1),
        store: makeRoom(conductance: conductance, heater: frostGuard, size: 0.6),
        door: door,
        energy: 0)
    let dt = 0.5
    var discomfort = 0.0
    for step in 0..<48 {
        building.advance(hour: Double(step) * dt, dt: dt)
        let miss = building.office.air - 20
        discomfort += miss * miss * dt
    }
    return (discomfort + 0.3 * building.energy) / 24
}
