# A tape of several segments is read back whole, in both directions, and its memory is linear.
. "$AREA/common.bash"
derive heap.sil squares
irrun derived.sil -f squares --gradient --at="[$(seq -s, 10000)]" | sed -n 's/^gradient: //p' |
    tr -d '[] ' | cmp - <(seq -s, -f %.1f 2 2 20000)
irrun derived.sil -f squares --at="[$(seq -s, 10000)]" --differential="[$(seq -s, 10000)]"
peak() {
    irrun derived.sil -f squares --gradient --stats --at=@<(echo "[$(seq -s, "$1")]") | sed -n 's/^peak_bytes: //p'
}
(($(peak 60000) <= 12 * $(peak 6000)))
