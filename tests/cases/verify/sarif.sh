# SARIF describes each rule that is broken, once, and each result points at its own.
# needs: python3
cat >bad.sil <<'SIL'
class C {}
sil [ossa] @f : $@convention(thin) (@owned C, @owned C) -> () {
bb0(%0 : @owned $C, %1 : @owned $C):
  %2 = tuple ()
  return %2
}
SIL
irverify --format=sarif bad.sil missing.sil >report || true
python3 - <<'PYTHON'
import json

(run,) = json.load(open("report"))["runs"]
rules = run["tool"]["driver"]["rules"]
for rule in rules:
    print(rule["id"], rule.get("shortDescription"), "help" in rule)
for result in run["results"]:
    print(result["ruleId"], rules[result["ruleIndex"]]["id"])
PYTHON
