# needs: swiftc cc
# The call from Swift in docs/native.md.
irdiff -f loss "$SRCDIR/examples/fit/model.sil" | ir2c -f loss --header=loss.h -o loss.c
cc -O2 -c loss.c
swiftc -import-objc-header loss.h "$SRCDIR/examples/fit/main.swift" loss.o -lm -o slope
./slope
