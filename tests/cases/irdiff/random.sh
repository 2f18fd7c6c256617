# Random programs: both modes agree with finite differences, verify, and run without a leak, also
# after optimising. SEED and COUNT in the environment choose other programs.
# needs: swiftc python3
count=${COUNT:-8}
"$SRCDIR/tests/random/generate.py" "${SEED:-1}" "$count" >random.swift
swiftc -suppress-warnings -emit-silgen -parse-as-library -module-name m random.swift -o random.sil
for ((i = 0; i < count; i++)); do
    irdiff -f f$i random.sil | irdiff -f f$i --mode=forward | irverify --pass >derived.sil
    irrun -f f$i --check --gradient --at=0.7,-0.4,1.1 derived.sil | grep -v ^check >plain
    iropt -O derived.sil | irverify --pass | irrun -f f$i --gradient --at=0.7,-0.4,1.1 | cmp - plain
done
