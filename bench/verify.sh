# shellcheck shell=bash disable=SC2154 # scripts/bench sets $top and the functions
# How the time to verify one function grows with its size.
echo "| Shape | Size 10,000 | Size 100,000 | Ratio |"
echo "|---|---|---|---|"
for shape in live diamonds loops; do
    for size in 10000 100000; do
        awk -v shape=$shape -v size=$size -f "$top/tests/cases/verify/large.awk" >$size.sil
    done
    read -r _ small <<<"$(measure 5 irverify 10000.sil)"
    read -r _ large <<<"$(measure 5 irverify 100000.sil)"
    echo "| $shape | $small s | $large s | $(ratio "$large" "$small") |"
done
