# shellcheck shell=bash disable=SC2154 # scripts/bench sources this, and sets $top
# The cost of a gradient over an array, read through a helper, as the array grows.

irdiff -f squares "$top/tests/cases/irdiff/programs/heap.sil" -o squares.sil
echo "| Elements | Steps | Beside the value's | CPU seconds | Peak bytes |"
echo "|---|---|---|---|---|"
for count in 10000 100000 1000000; do
    echo "[$(seq -s, "$count")]" >array.json
    run=(irrun squares.sil -f squares --at=@array.json --stats)
    value=$("${run[@]}" | sed -n 's/^steps: //p')
    "${run[@]}" --gradient >gradient.txt
    steps=$(sed -n 's/^steps: //p' gradient.txt)
    read -r _ seconds <<<"$(measure 3 "${run[@]}" --gradient)"
    echo "| $count | $steps | $(ratio "$steps" "$value")× | $seconds | $(sed -n 's/^peak_bytes: //p' gradient.txt) |"
done
