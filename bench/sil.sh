# shellcheck shell=bash disable=SC2154 # scripts/bench sources this, and sets $top
# Reading, printing and verifying SIL, beside sil-opt, and at a tenth of the size.

if ! command -v swiftc >/dev/null; then
    echo "sil: skipped, because swiftc is not on PATH"
    return
fi

generate() {
    for number in $(seq "$1"); do sed "s/NUMBER/$number/" "$top/bench/sil.swift"; done >"$2.swift"
    swiftc -emit-silgen -parse-as-library -module-name m "$2.swift" -o "$2.sil"
}
generate 60 small
generate 600 large
size=$(wc -c <large.sil)

# The compiler acts as sil-opt when it is called by that name.
resources=$(swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\([^"]*\)".*/\1/p')
ln -sf "$resources/../../bin/swift-frontend" sil-opt
peer=$(seconds 1 ./sil-opt -enable-sil-verify-all -module-name m large.sil)

row() {
    local large small
    large=$(seconds 5 "$@" large.sil)
    small=$(seconds 5 "$@" small.sil)
    echo "| \`$*\` | $large | $(ratio "$size" "${large}e6" 0) | $(ratio "$peer" "$large" 0)" \
        "| $(ratio "$(peak_bytes "$@" large.sil)" "$size") | $(ratio "$large" "$small") |"
}

echo "$(ratio "$size" 1e6) MB of raw SIL, which sil-opt reads, verifies and prints in $peer s:"
echo
echo "| Command | Seconds | MB/s | Times as fast as sil-opt | Peak memory ÷ input | Time ÷ time on a tenth |"
echo "|---|---|---|---|---|---|"
row irfmt
row irfmt -j1
row irfmt --operand-types=add
row irverify
