# What the cases here share.
cp "$AREA"/programs/*.sil .

# derive FILE NAME [OPTION...]: both derivatives, verified, in derived.sil
derive() {
    irdiff "$1" -f "${@:2}" | irdiff --mode=forward -f "${@:2}" | irverify --pass >derived.sil
}

# gradient FILE NAME POINT...: prints the gradients, on which both modes and finite differences agree
gradient() {
    derive "$1" "$2"
    for at in "${@:3}"; do
        irrun -f "$2" --check --gradient --at="$at" derived.sil | sed -n "s/^gradient/$2($at)/p"
    done
}

# body SUFFIX: the function of derived.sil whose symbol ends so
body() {
    sed -n "/^sil .*@[^ ]*$1 : .*{\$/,/^}/p" derived.sil
}

# steps NAME OPTION...
steps() {
    irrun derived.sil --stats -f "$@" | sed -n 's/^steps: //p'
}
