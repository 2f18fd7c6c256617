# The options of irverify itself; tests/cases/tool has those that all tools share.
good=$AREA/mutants.sil
cp "$AREA/three_faults.sil" bad.sil
status() { "$@" && echo "exit 0" || echo "exit $?"; }

echo "--pass copies valid input, and nothing if any input is invalid"
irverify --pass <"$good" | cmp - "$good"
status irverify --pass "$good" bad.sil 2>/dev/null
status irverify --pass --format=json bad.sil 2>/dev/null

echo "--disable"
status irverify --disable leak --disable double-consume --format=json bad.sil
status irverify --disable=leak --disable=double-consume --disable=unended-coroutine bad.sil
status irverify --disable nonsense bad.sil
status irverify --disable syntax bad.sil

echo "--explain"
status irverify --explain leak
status irverify --explain nonsense

echo "several files, of which one is missing"
status irverify --format=json --error-limit=1 "$good" missing.sil bad.sil

echo "SARIF"
irverify --format=sarif bad.sil | grep -o '"ruleId": *"[a-z-]*"' || true
