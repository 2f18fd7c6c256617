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
read -r peer_clock peer_processor < <(measure 1 ./sil-opt -enable-sil-verify-all -module-name m large.sil)

row() {
    local clock processor small
    read -r clock processor < <(measure 5 "$@" large.sil)
    read -r _ small < <(measure 5 "$@" small.sil)
    echo "| \`$*\` | $clock | $(ratio "$peer_clock" "$clock" 0)× | $processor" \
        "| $(ratio "$peer_processor" "$processor" 0)× | $(ratio "$(peak_bytes "$@" large.sil)" "$size")×" \
        "| $(ratio "$processor" "$small")× |"
}

echo "$(ratio "$size" 1e6) MB of raw SIL. sil-opt takes $peer_clock s, and $peer_processor s of CPU."
echo
echo "| Command | Seconds | Beside sil-opt | CPU seconds | Beside sil-opt | Memory beside input | CPU beside a tenth |"
echo "|---|---|---|---|---|---|---|"
row irfmt
row irfmt -j1
row irfmt --operand-types=add
row irverify
