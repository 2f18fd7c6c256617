# What swiftc prints comes back byte for byte, with no unknown instruction or attribute.
# needs: swiftc
check() {
    swiftc -suppress-warnings -parse-as-library -module-name m "$@" compiler_output.swift -o m.sil
    irfmt --renumber m.sil | diff m.sil -
}
check -emit-silgen
check -emit-sil -enable-library-evolution -profile-generate -profile-coverage-mapping
check -emit-sil -O -g -Xllvm -sil-print-debuginfo -Xfrontend -emit-verbose-sil
