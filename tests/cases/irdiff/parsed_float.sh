# needs: swiftc
irswift parsed_float.swift -o m.sil
for name in interpolated formatted printed constant timed scaled; do
    echo "$name"
    irdiff -f "$name" m.sil 2>&1 >/dev/null | sed -n '/^parsed_float.swift/p'
done
