# A line is answered while the input stays open, as at the end of `tail -f`.
coproc irdemangle
for line in 'at $s1m1fyyF' 'at $sSiN'; do
    echo "$line" >&"${COPROC[1]}"
    read -r -t 60 answer <&"${COPROC[0]}"
    echo "$answer"
done
