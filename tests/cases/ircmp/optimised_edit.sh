# needs: swiftc
# One more addition in the source renumbers a long function, and moves some of its literals.
cat >before.swift <<'END'
public func stats(_ xs: [Int], _ k: Int) -> Int {
  var lo = Int.max, hi = Int.min, sum = 0
  let base = k
  for x in xs { if x < lo { lo = x }; if x > hi { hi = x }; sum += x * base }
  var h: [Int: Int] = [:]
  for x in xs { h[x % 7, default: 0] += 1 }
  return sum + hi - lo + h.count
}
END
sed 's/base = k/base = k + 1/' before.swift >after.swift
for version in before after; do
    swiftc -O -emit-sil -module-name m $version.swift -o $version.sil
done
ircmp before.sil after.sil >diff.txt && exit 1
grep -q '^+.*sadd_with_overflow' diff.txt
test "$(grep -c '^--- ' diff.txt)" -eq 1
test "$(wc -l <diff.txt)" -le 60
