# shellcheck shell=bash disable=SC2154 # scripts/bench sources this, and sets $top
# Interpreting raw SIL, beside the same program compiled without optimisation.

if ! command -v swiftc >/dev/null; then
    echo "run: skipped, because swiftc is not on PATH"
    return
fi

swiftc -emit-silgen -parse-as-library -module-name m "$top/bench/run.swift" -o run.sil
swiftc -Onone -parse-as-library -D NATIVE "$top/bench/run.swift" -o native
steps=$(irrun run.sil -f work --at=1000000 --stats | sed -n 's/^steps: //p')
read -r _ ours <<<"$(measure 3 irrun run.sil -f work --at=1000000)"
read -r _ peer <<<"$(measure 3 ./native)"

echo "| Steps | Seconds | Million steps a second | Times as long as \`swiftc -Onone\` code |"
echo "|---|---|---|---|"
echo "| $steps | $ours | $(ratio "$steps" "${ours}e6" 0) | $(ratio "$ours" "$peer") |"
