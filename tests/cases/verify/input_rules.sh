# needs: python3
# Faults of a whole input have rules like any other, which SARIF describes.
printf 'sil\0' >binary.sil
truncate -s 3G huge.sil
printf 'sil_global @g : $%s\n' "$(printf 'Optional<%.0s' {1..2000})" >deep.sil
cat >cut.log <<'LOG'
Building
*** SIL function after  #1, stage Onone, pass 1: DCE (dce)
sil @f : $@convention(thin) () -> () {
bb0:
  %0 = tuple ()
LOG
printf 'sil_stage raw\nenum _LibIRFormat99 {}\n' >later.sil
irverify --format=sarif missing.sil binary.sil huge.sil deep.sil later.sil cut.log >report || true
python3 - <<'PYTHON'
import json

for rule in json.load(open("report"))["runs"][0]["tool"]["driver"]["rules"]:
    print(rule["id"], rule.get("shortDescription"))
PYTHON

# A log's warnings can be raised or disabled. Its notes stay notes.
irverify --warnings-as-errors cut.log 2>&1 || echo "exit $?"
irverify --warnings-as-errors --disable cut-off cut.log 2>&1
