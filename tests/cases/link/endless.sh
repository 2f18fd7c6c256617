# needs: swiftc
# irrun follows the types as it runs. C has code for the first few, and ir2c says so.
swiftc -emit-silgen -parse-as-library -module-name m endless.swift -o m.sil
irrun -f f --at=1,20 m.sil
ir2c -f f m.sil -o f.c 2>&1 | sed -n "s,^m.sil:[0-9:]*,m.sil:PLACE:,p"
ir2c -f unrelated m.sil -o unrelated.c 2>&1
