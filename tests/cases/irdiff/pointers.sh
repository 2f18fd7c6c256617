# needs: swiftc
# Derivatives through pointers, and the uses of them that trap or are refused.
irswift pointers.swift -o m.sil

differentiate() {
    echo "$1"
    { irdiff -f "$1" m.sil | iropt -O | irverify --pass |
        irrun -f "$1" --gradient=reverse --at="$2" || true; } 2>&1 |
        grep -E '^(value|gradient)|^pointers.*(error|warning):'
}
differentiate weighted '[2,3]'
differentiate slope 2
differentiate neverFreed 2
differentiate castAwayConstness '[2]'
differentiate escaped '[2]'
differentiate pastTheEnd 2
differentiate asBytes '[2]'
differentiate rebound 2
differentiate throughBits 2
differentiate padded 2
differentiate usedWhileRebound 2
differentiate reboundPastTheEnd 2
differentiate secondOffset 2
differentiate stopped 2
irdiff -f tooLong m.sil 2>&1 | grep -m1 -o "'InlineArray.*limit]" || true
