# needs: swiftc cc
# Arguments are read where they are, but are never written, and nothing keeps pointing into them.
irswift -X -import-objc-header -X in_place.h in_place.swift | irdiff -f place --wrt=0 -o m.sil
for mode in reverse forward; do
    # Once it goes through iropt, which must leave a way past the copying thunk.
    irdiff -f cubes --mode=$mode m.sil | if [ $mode = reverse ]; then iropt -O; else cat; fi |
        ir2c -f place -f overwrite -f same -f cubes -f dot --header=exports.h -o exports.c
    "$AREA/compile" $mode -D${mode^^} in_place.c exports.c
    ./$mode >$mode.txt
done
cmp reverse.txt forward.txt
cat reverse.txt
