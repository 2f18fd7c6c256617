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
END
cat >client.swift <<'END'
import Shop
public func key(_ order: SortOrder) -> String { if case .by(let key) = order { key } else { "" } }
public func twice<T: Identifiable>(_ item: T) -> [T] { [item, item] }
public final class Item: Identifiable { public var key = 0 }
END
swiftc -emit-module -parse-as-library Shop.swift
swiftc -emit-silgen -parse-as-library -I . client.swift | irverify

# Embedded Swift specialises vtables, and what is looked up in them.
cat >embedded.swift <<'END'
public class Cell<T> { var value: T; init(_ value: T) { self.value = value } }
public final class Counter: Cell<Int> {}
public func read(_ cell: Cell<Int>) -> Int { cell.value }
END
swiftc -emit-sil -wmo -parse-as-library -enable-experimental-feature Embedded \
    -target x86_64-unknown-none-elf embedded.swift | irverify
