# needs: swiftc cc
# The C agrees with Swift, on a checked heap and on its own.
swiftc -emit-silgen -parse-as-library -module-name m features.swift -o m.sil
ir2c -f f m.sil -o f.c
grep -q "SIL_ABORT);" f.c # a coroutine is left, and is aborted
echo 'int main(void) { printf("%.2f %.2f %.2f\n", f(0.5), f(2.5), f(-1)); }' >>f.c
# Like Swift, the C never destroys its globals.
"$AREA/compile" checked f.c
ASAN_OPTIONS=detect_leaks=0 ./checked
cc -O2 -Wall -Wextra -Werror f.c -lm -o fast
./fast
{ cat features.swift; echo 'for x in [0.5, 2.5, -1] { finished = 0; print(f(x)) }'; } >main.swift
swiftc main.swift -o peer
./peer
