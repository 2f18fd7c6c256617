# What a lazy initialiser writes is seen afterwards, and irdiff does not pass over it.
# needs: swiftc
swiftc -emit-silgen -parse-as-library -module-name m lazy_writes.swift -o lazy.sil
for name in straight looped; do
    irrun -f $name --at=2 lazy.sil
    iropt -O lazy.sil | irrun -f $name --at=2
    irdiff -f $name lazy.sil | iropt -O | irrun -f $name --gradient --at=2
done
