# needs: swiftc
# The types are the program's own, whether they are in the file or in one that is linked.
swiftc -emit-silgen -parse-as-library -module-name own namesakes.swift -o own.sil
swiftc -emit-module -parse-as-library -module-name own namesakes.swift
echo 'import own; func f(_ x: Double) -> Double { total(x) }' |
    swiftc -emit-silgen -parse-as-library -module-name m -I . - -o m.sil
irdiff -f total own.sil | irverify --pass | irrun -f total --gradient=reverse --at=2
irdiff -f f --link=own.sil m.sil | irverify --pass | irrun -f f --link=own.sil --gradient=reverse --at=2
