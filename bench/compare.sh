# shellcheck shell=bash
# Comparing the standard library with itself, beside reading and printing it.

if ! command -v swiftc >/dev/null; then
    echo "compare: skipped, because swiftc is not on PATH"
    return
fi

resources=$(swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\([^"]*\)".*/\1/p')
ln -sf "$resources/../../bin/swift-frontend" sil-opt
./sil-opt "$(find "$resources/" -path '*/Swift.swiftmodule/*.swiftmodule' -not -path '*/embedded/*' |
    sed -n 1p)" -module-name Swift -o Swift.sil
irfmt --operand-types=add Swift.sil -o typed.sil
read -r _ peer < <(measure 3 irfmt Swift.sil)

echo "$(ratio "$(wc -c <Swift.sil)" 1e6) MB of SIL. irfmt takes $peer s of CPU."
echo
echo "| Command | CPU seconds | Times as long as irfmt |"
echo "|---|---|---|"
for other in Swift.sil typed.sil; do
    read -r _ processor < <(measure 3 ircmp Swift.sil "$other")
    echo "| \`ircmp Swift.sil $other\` | $processor | $(ratio "$processor" "$peer") |"
done
