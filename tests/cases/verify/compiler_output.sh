# What swiftc emits is valid, raw or optimised, with the derivatives that it generates.
# needs: swiftc
for mode in -emit-silgen -emit-sil "-O -emit-sil"; do
    # shellcheck disable=SC2086
    swiftc $mode -parse-as-library -module-name m compiler_output.swift | irverify
done
