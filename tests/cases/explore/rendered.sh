# needs: dot
# Graphviz shows a string literal as it was written.
irfmt --dot "$AREA/module.inc" | dot -Tsvg >graph.svg
grep -qF '&quot;\&quot;\\N &amp;lt;&quot;' graph.svg
test "$(grep -c 'class="node"' graph.svg)" -eq 4
