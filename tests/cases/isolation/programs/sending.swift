// Each function stands on one line, by which tests/random/races.py knows it.
// swift-format-ignore-file
final class Box { var n = 0; let id = 0; var next: Box? = nil; func work() async {}; func link(_ b: Box) {} }
actor Sink { var kept = Box(); func take(_ b: Box) {}; func slow(_ b: Box) async {} }
@MainActor func show<T>(_ t: T) {}
func give<T>(_ t: sending T) {}
func use<T>(_ t: T) {}
func work(_ b: Box) async {}
func join(_ a: Box, _ b: Box) {}
func flip() -> Bool { true }
import Synchronization
func make() -> sending Box { Box() }
func part(_ b: Box) -> sending Box { Box() }
func pair(_ a: sending Box, _ b: sending Box) {}
func mixed(_ a: sending Box, _ b: Box) {}
func refill(_ b: inout sending Box) {}
func later(_ f: sending @escaping () -> Void) {}
func count(_ b: Box) async -> Int { 0 }
@MainActor func measure(_ b: Box) -> Int { 0 }

func a1() { let x = Box(); give(x); x.n = 1 }
func a2() { let x = Box(); pair(x, x) }
func a3() { pair(Box(), Box()) }
func a4() { let x = Box(); mixed(x, x) }
func a5(_ y: Box) { let x = Box(); mixed(x, y); y.n = 1 }
func a6(_ x: Box) { give(part(x)) }
func a7(_ x: Box) -> sending Box { x }
func a8(_ x: sending Box) -> sending Box { x }
func a9(_ x: Box) -> sending Box { let y = Box(); y.next = x; return y }
func a10<T>(_ x: T) -> sending T { x }
func a11<T>(_ x: sending T) -> sending T { x }
func a12(_ x: sending Box) { give(x); x.n = 1 }
func a13(_ x: sending Box, _ y: sending Box) { give(x); y.n = 1 }
func a14(_ x: sending Box, _ y: Box) { join(x, y); give(x) }
func a15(_ x: inout sending Box, _ y: Box) { x = y }
func a16(_ x: inout sending Box) { x.n = 1 }
func a17(_ x: inout sending Box) { give(x); if flip() { x = Box() } }
func a18() { var x = Box(); refill(&x); x.n = 1; give(x) }
func a19(_ y: Box) { var x = y; refill(&x) }
func a20(_ x: inout sending Box) { refill(&x) }
func a21(_ x: inout sending Box) -> Box { x }
func a22(_ x: inout sending Box) -> sending Box { let y = x; x = Box(); return y }
func a23(_ x: inout sending Box, _ y: inout sending Box) { x = y }
func a24(_ x: Box) -> sending Box? { flip() ? x : nil }
func a25() { var x = Box(); let y = x; refill(&x); y.n = 1 }
func a26(_ f: (sending Box) -> Void) { let x = Box(); f(x); x.n = 1 }
func a27(_ f: () -> sending Box) { give(f()) }
@MainActor func a28(_ x: sending Box) { give(x) }
@MainActor func a29(_ x: Box) { give(x) }
@MainActor func keep(_ x: sending Box) {}
@MainActor func a30(_ x: Box) { keep(x) }
@MainActor func a31() { let x = Box(); keep(x); x.n = 1 }
func b1() { let x = Box(); Task { x.n = 1 }; Task { x.n = 2 } }
func b2() { for _ in 0..<3 { let x = Box(); Task { x.n = 1 } } }
func b3(_ x: Box) { Task { x.n = 1 } }
func b4(_ x: sending Box) { Task { x.n = 1 } }
func b5() { var n = 0; Task { n += 1 }; n += 1 }
func b6() { var n = 0; n += 1; Task { n += 1 } }
func b7() { var n = 0; n += 1; Task { use(n) }; use(n) }
func b8() { var n = 0; Task { [n] in use(n) }; n += 1 }
func b9() { let x = Box(); Task { await show(x) } }
func b10() { Task { let x = Box(); await show(x) } }
func b11() { let x = Box(); Task { @MainActor in x.n = 1 }; x.n = 2 }
func b12() { let x = Box(); Task { @MainActor in x.n = 1 } }
func b13(_ x: Box) { Task { @MainActor in x.n = 1 } }
func b14() { let x = Box(); Task { @MainActor in x.n = 1 }; Task { @MainActor in x.n = 2 } }
@MainActor func b15() { let x = Box(); Task { x.n = 1 }; x.n = 2 }
@MainActor func b16() { let x = Box(); Task { x.n = 1 }; Task.detached { x.n = 2 } }
@MainActor func b17() { let x = Box(); Task.detached { x.n = 1 }; x.n = 2 }
func b18(_ f: @escaping () -> Void) { Task { f() } }
func b19(_ f: @escaping @Sendable () -> Void) { Task { f() }; f() }
func b20() { let x = Box(); later { x.n = 1 }; x.n = 2 }
@MainActor func b21(_ x: Box) { later { x.n = 1 } }
func b22(_ s: Sink) { Task { [weak s] in Task { use(s) }; use(s) } }
func b23() { let x = Box(); Task { [weak x] in x?.n = 1 }; x.n = 2 }
func b24() { var n = 0; Task { use(n) }; n = 1 }
func b25(_ s: Sink) { let x = Box(); Task { await s.take(x) } }
func b26() { let x = Box(); Task { Task { x.n = 1 } } }
@MainActor func b27() { var n = 0; Task { n += 1 }; n += 1 }
func b28() { var n = 0; Task { @MainActor in n += 1 }; n += 1 }
@MainActor func b29() { let c = { _ = measure(Box()) }; later(c) }
func c1() async { let x = Box(); async let n = count(x); x.n = 1; _ = await n }
func c2() async { let x = Box(); async let n = count(x); _ = await n; x.n = 1 }
func c3() async { let x = Box(); async let n = measure(x); _ = await n; x.n = 1 }
func c4() async { let x = Box(); async let n = count(x); async let m = count(x); _ = await n + m }
func c5() async { async let n = count(Box()); async let m = count(Box()); _ = await n + m }
func c6(_ x: Box) async { async let n = count(x); _ = await n }
func c7() async { let x = Box(); do { async let _ = count(x) }; x.n = 1 }
func c8() async { async let x = make(); await show(x) }
func c9() async { let x = Box(); await withTaskGroup(of: Void.self) { $0.addTask { x.n = 1 } } }
func c10() async { await withTaskGroup(of: Void.self) { let x = Box(); $0.addTask { x.n = 1 } } }
func c11() async { await withTaskGroup(of: Void.self) { g in let x = Box(); for _ in 0..<2 { g.addTask { x.n = 1 } } } }
func c12(_ x: Box) async -> Box { await withCheckedContinuation { $0.resume(returning: x) } }
func c13(_ c: AsyncStream<Box>.Continuation) { let x = Box(); c.yield(x); x.n = 1 }
func c14(_ c: AsyncStream<Box>.Continuation) { c.yield(Box()) }
@MainActor func c15() async { await withTaskGroup(of: Int.self) { g in g.addTask { 1 }; for await n in g { use(n) }; await g.waitForAll() } }
@MainActor func c16(_ x: Box) async { await withTaskCancellationHandler { await work(Box()); x.n = 1 } onCancel: {} }
func c17() async { var n = 0; n += 1; async let m = n + 1; n += 1; _ = await m }
func d1() { let x = Box(); let m = Mutex(x); x.n = 1; m.withLock { $0.n = 1 } }
func d2() { let m = Mutex(Box()); m.withLock { $0.n = 1 }; m.withLock { $0 = Box() } }
func d3(_ m: borrowing Mutex<Box>, _ x: Box) { m.withLock { $0 = x } }
func d4(_ m: borrowing Mutex<Box>) -> Box { m.withLock { $0 } }
func d5(_ m: borrowing Mutex<Box?>) -> Box? { m.withLock { let x = $0; $0 = nil; return x } }
func d6(_ m: borrowing Mutex<[Int]>, _ n: Int) -> [Int] { m.withLock { $0.append(n); return $0 } }
func e1() async { var x = Box(); await show(x); x = Box(); Task { use(x) } }
func e2() { var n = 0; n += 1; Task { use(n) }; Task { use(n) } }
func e3() { var n = 0; while flip() { n += 1; Task { use(n) } } }
func e4() { while flip() { var n = 0; n += 1; Task { use(n) } } }
func e5() { var n = 0; Task { n += 1 }; [1].forEach { use($0 + n) } }
func e6() async { var x = Box(); let c = { use(x) }; await show(x); x = Box(); c() }
func e7() async { var x = Box(); [1].forEach { x.n = $0 }; await show(x); x = Box(); x.n = 1 }
func e8() { var x = Box(); x = Box(); Task { x.n = 1 }; x.n = 2 }
func h1() async { async let x = make(); use(await x); use(await x) }
func h2() async { async let x = make(); give(await x) }
func h3() async { async let n = count(Box()); await show(await n) }
func h4(_ f: @escaping (isolated Sink) -> Void) -> Any { f }
protocol Job { func run() }
protocol Named {}
@MainActor struct Chore: @MainActor Job, Named { func run() {} }
@MainActor final class Duty: @MainActor Job { func run() {} }
@MainActor func h5() { let job: any Job = Chore(); Task.detached { job.run() } }
@MainActor func h6() { let job: any Job = Chore(); Task { job.run() } }
@MainActor func h7() { let named: any Named = Chore(); Task.detached { use(named) } }
@MainActor func h8() { let job: any Job & AnyObject = Duty(); give(job) }
