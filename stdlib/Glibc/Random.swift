// The C library's generators and clocks, as glibc has them. Only the interpreter links these, under
// their names without the prefix. Compiled code calls the real ones, whose state is its host's too.

import Swift

var _state48: UInt64 = 0

func _next48() -> UInt64 {
    _state48 = (_state48 &* 0x5_deec_e66d &+ 11) & 0xffff_ffff_ffff
    return _state48
}

@_silgen_name("c.interpreted_srand48") func _srand48(_ seed: Int) {
    _state48 = UInt64(UInt32(truncatingIfNeeded: seed)) &<< 16 | 0x330e
}

@_silgen_name("c.interpreted_drand48") func _drand48() -> Double { Double(_next48()) * 0x1p-48 }
@_silgen_name("c.interpreted_lrand48") func _lrand48() -> Int { Int(_next48() &>> 17) }

@_silgen_name("c.interpreted_mrand48") func _mrand48() -> Int {
    Int(Int32(truncatingIfNeeded: _next48() &>> 16))
}

/// Each number is the sum of those 3 and 31 places before it.
struct _LaggedGenerator {
    var _recent: [UInt32]
    var _place = 3

    init(_seed seed: UInt32) {
        var word = seed == 0 ? 1 : Int(Int32(truncatingIfNeeded: seed))
        _recent = (0..<31).map { _ in
            defer { word = (word &* 16807 % 0x7fff_ffff &+ 0x7fff_ffff) % 0x7fff_ffff }
            return UInt32(truncatingIfNeeded: word)
        }
        for _ in 0..<310 { _ = _next() }
    }

    mutating func _next() -> Int32 {
        defer { _place = (_place &+ 1) % 31 }
        _recent[_place] &+= _recent[(_place &+ 28) % 31]
        return Int32(_recent[_place] &>> 1)
    }
}

var _lagged = _LaggedGenerator(_seed: 1)

@_silgen_name("c.interpreted_srand") func _srand(_ seed: UInt32) { _lagged = .init(_seed: seed) }
@_silgen_name("c.interpreted_srandom") func _srandom(_ seed: UInt32) { _srand(seed) }
@_silgen_name("c.interpreted_rand") func _rand() -> Int32 { _lagged._next() }
@_silgen_name("c.interpreted_random") func _random() -> Int { Int(_lagged._next()) }
@_silgen_name("c.interpreted_arc4random") func _arc4random() -> UInt32 { .random(in: 0 ... .max) }

@_silgen_name("c.interpreted_arc4random_uniform") func _arc4random(_ bound: UInt32) -> UInt32 {
    bound == 0 ? 0 : .random(in: 0..<bound)
}

@_silgen_name("c.interpreted_clock") func _clock() -> Int { Int(_nanosecondsNow / 1000) }

@_silgen_name("c.interpreted_time") func _time(_ copy: UnsafeMutablePointer<Int>?) -> Int {
    let seconds = Int(_nanosecondsNow / 1_000_000_000)
    copy?.pointee = seconds
    return seconds
}
