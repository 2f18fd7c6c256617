# needs: swiftc
"$AREA/../prelude/agree" consumed.swift
iropt -O rows.sil | irverify --pass | irrun -f rows | diff - <(irrun -f rows rows.sil)

cat >deferred.swift <<'END'
final class Box { var value = 1.0 }
public func f(_ x: Double) -> Double {
    var box = Box()
    weak var seen = box
    defer { box = Box() }
    _ = consume box
    return seen?.value ?? x
}
END
swiftc -suppress-warnings -g -Xllvm -sil-print-debuginfo -emit-silgen -parse-as-library deferred.swift -o deferred.sil
if irrun -f f --at=2 deferred.sil 2>refusal; then exit 1; fi
grep -q 'deferred.swift:6:.*consumed-variable' refusal
