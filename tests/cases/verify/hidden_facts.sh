# What swiftc knows and does not print, such as resilience or whose a name is, causes no error.
# needs: swiftc
for mode in "-emit-silgen -enable-library-evolution -Xllvm -sil-print-types" -emit-sil \
    "-O -emit-sil -enable-library-evolution"; do
    # shellcheck disable=SC2086
    swiftc $mode -swift-version 6 -parse-as-library -module-name m hidden_facts.swift | irverify
done

# As an opaque value, a resilient enum is copied though it has no payload.
echo 'public func twice(_ r: FloatingPointRoundingRule) -> Any { (r, r) }' >opaque.swift
swiftc -emit-silgen -Xfrontend -enable-sil-opaque-values -parse-as-library opaque.swift | irverify

# Another module's types, named like those of Foundation and Swift.
cat >Shop.swift <<'END'
public enum SortOrder { case by(String), none }
public protocol Identifiable: AnyObject { var key: Int { get } }
public enum Mode { case named(String), plain }
END
cat >client.swift <<'END'
import Shop
public func key(_ order: SortOrder) -> String { if case .by(let key) = order { key } else { "" } }
public func twice<T: Identifiable>(_ item: T) -> [T] { [item, item] }
public final class Item: Identifiable { public var key = 0 }
public typealias Mode = Int
public typealias Substring = UInt8
public func both(_ mode: Shop.Mode) -> [Shop.Mode] { [mode, mode] }
public func rest(_ text: Swift.Substring) -> [Swift.Substring] { [text, text] }
END
swiftc -emit-module -parse-as-library Shop.swift
swiftc -emit-silgen -parse-as-library -I . client.swift | irverify
irverify <<'END'
sil @imported : $@convention(thin) () -> ComparisonResult {
bb0:
  %0 = enum $ComparisonResult, #ComparisonResult.tie!enumelt
  return %0 : $ComparisonResult
}
END

# Embedded Swift specialises vtables, and what is looked up in them.
cat >embedded.swift <<'END'
public class Cell<T> { var value: T; init(_ value: T) { self.value = value } }
public final class Counter: Cell<Int> {}
public func read(_ cell: Cell<Int>) -> Int { cell.value }
END
swiftc -emit-sil -wmo -parse-as-library -enable-experimental-feature Embedded \
    -target x86_64-unknown-none-elf embedded.swift | irverify

# Two files have private types of the same names. Taking one Pair for the other would give -3.
cat >one.swift <<'END'
private struct Pair { var x, y: Double }
private struct Slot { var done = false }
private enum Limits { static let low = 1.0 }
private protocol Source: AnyObject { func count() -> Int }
public struct Outer { fileprivate enum Step { case go(Double) } }
public func low(_ x: Double) -> Double { x + Limits.low }
END
cat >two.swift <<'END'
private struct Pair { var y, x: Double }
private struct Slot<T> { var value: T? }
private enum Limits { static let high = 9.0 }
private protocol Source { func count() -> Int }
extension Pair: Source { func count() -> Int { 2 } }
private func size(_ source: any Source) -> Int { source.count() }
extension Outer { fileprivate struct Step { var name: String } }
public func gap(_ x: Double) -> Double { let pair = Pair(y: 2, x: x); return pair.x - pair.y }
END
swiftc -emit-silgen -wmo -module-name m one.swift two.swift -o private.sil
irverify private.sil
test "$(irrun private.sil -f low --at 5)" = "value: 6.0"
irrun private.sil -f gap --at 5 2>refusal && exit 1
grep -q "private type 'Pair'.*type-clash" refusal

# A body prints a generic parameter by the name of the one that it shadows; a callee's type does not.
cat >shadow.swift <<'END'
public struct Bag<Item> {
    public func lift<Item: Collection>(_ other: Item) -> () -> Int {
        let empty = { [Item.Index]().count + MemoryLayout<Item.Element>.size }
        var last = other
        last = other
        return { last.count + empty() }
    }
    public class Link<Item: AnyObject> {
        weak var item: Item?
        func first() -> () -> Bool { { [Item]().first == nil } }
        func pass<Item>(_ other: Item) -> Item { item == nil ? other : pass(other) }
    }
}
END
swiftc -emit-silgen -suppress-warnings -parse-as-library shadow.swift | irverify
