# shellcheck shell=bash disable=SC2154 # scripts/bench sources this, and sets $top
# Gradients compiled by ir2c and cc -O2, beside those of swiftc -O. Each time is the least of many
# short runs, in microseconds.

if ! command -v swiftc >/dev/null; then
    echo "native: skipped, because swiftc is not on PATH"
    return
fi

# row PROGRAM ARGUMENT...
row() {
    local program=$top/bench/$1.swift name=$1 point indices ours theirs
    shift
    point=$(IFS=,; echo "$*")
    indices=$(seq 0 $(($# - 1)))
    # shellcheck disable=SC2086 # one use of the format for each index
    each() { printf "$1," $indices | sed 's/,$//'; }

    swiftc -emit-silgen -parse-as-library -module-name m "$program" | irdiff -f f | iropt -O |
        ir2c -f f --header=f.h -o f.c
    cc -O2 -I. -DPOINT="$point" -DARGUMENTS="$(each 'x[%d]')" "$top/bench/native.c" f.c -lm -o ours
    sed "s/POINT/$point/; s/PROPERTIES/$(each 'x%d')/; s/ARGUMENTS/$(each 'p.x%d')/
        s/INPUTS/$(each 'x%d: input(@)' | awk '{ while (sub(/@/, n++)); print }')/g" \
        "$top/bench/native.swift.in" | cat "$program" - >main.swift
    swiftc -O main.swift -o theirs
    read -ra ours < <(./ours)
    read -ra theirs < <(./theirs)
    echo "| \`$name\` | ${theirs[0]} | ${theirs[1]} | ${ours[0]} | ${ours[1]}" \
        "| $(ratio "${theirs[1]}" "${ours[1]}" 0) | $(ratio "${ours[1]}" "${theirs[0]}")" \
        "| $(ratio "${ours[1]}" "${ours[0]}") |"
}

echo "| Program | swiftc value | swiftc gradient | Our value | Our gradient | Times as fast as swiftc | ÷ swiftc's value | ÷ our value |"
echo "|---|---|---|---|---|---|---|---|"
row building 2.0 0.6 17.5 0.25
row perceptron -1.3 0.4 0.2
