# What the plugins make of a list of functions, without the cost of a build.
# needs: swiftc
printf 'func F(_ x: Double) -> Double { x * x }\n' >model.swift
try() {
    printf '%s\n' "$@" >functions.c
    sh "$SRCDIR/plugins/differentiate.sh" . . functions.c AD . . registered.swift model.swift 2>&1 &&
        grep '^@derivative' registered.swift || true
}
try '/// Differentiate : F  // capitals, as in a macro of C'
try '// differentiate: F, G'
try '// differentiate:'
try '// differentiate: F' '// differentiate: F --wrt=0'
try '// Differentiate only what is listed here.' '// differentiate G(_:) --wrt=0' $'// include g.h\r' \
    '// differentiate: F'
