# needs: swiftc cc
# Both modes fill in the same gradient, and two generated files link into one program.
swiftc -emit-silgen -parse-as-library -module-name m boundary.swift -o m.sil
ir2c -f grow --header=grow.h -o grow.c m.sil
for mode in reverse forward; do
    irdiff -f energy --mode=$mode m.sil | ir2c -f energy --header=energy.h -o energy.c
    "$AREA/compile" $mode boundary.c energy.c grow.c
    ./$mode >$mode.txt
done
cmp reverse.txt forward.txt
cat reverse.txt energy.h
