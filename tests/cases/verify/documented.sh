# docs/verifier.md lists the rules exactly as the tool does.
diff <(irverify --list-rules | sed -nE 's/^([A-Z].*)/### \1/p; s/^  ([a-z-]+) +(.*)/| `\1` | \2 |/p') \
    <(sed -n '/^## Rules/,/^## [^R]/p' "$SRCDIR/docs/verifier.md" | grep -E '^(### |\| `)')
