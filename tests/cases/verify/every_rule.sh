# Each rule has a case in rules/, whose functions called fails... break it and nothing else, and
# whose functions called passes... break nothing. The first family is about whole inputs: see
# input_rules.sh.
for rule in $(irverify --list-rules | sed '1,/^$/d' | awk '/^  / { print $1 }'); do
    case=$AREA/rules/$rule.sil
    irverify --explain "$rule" | grep -c "^$rule: " >/dev/null
    grep -q '^sil .*@passes' "$case"
    irverify --isolation --format=json "$case" >found.json || true
    if grep -v "\"rule\": *\"$rule\"" found.json; then exit 1; fi
    diff <(sed -nE 's/^sil [^@]*@(fails[a-z0-9_]*) .*/\1/p' "$case" | sort -u) \
        <(sed -E 's/.*"function": *"([^"]*)".*/\1/' found.json | sort -u)
done
