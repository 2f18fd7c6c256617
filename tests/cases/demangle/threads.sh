# Threads change nothing: not the order, nor a symbol that two reads or two pieces share.
seq 90000 | sed 's/.*/& $s1m1fyySiF_$sSi/; s/F_/F _/' >many
seq 90000 | sed 's/.*/& m.f(Swift.Int) -> () Swift.Int/' >expected
irdemangle -j4 <many | cmp - expected
cat many | irdemangle -j3 | cmp - expected

# A piece whose text is far longer than its symbols is written in several goes.
symbol='$sSi_S999it'
seq 5000 | sed "s/.*/& $symbol/; 0~20!s/ .*/ is a line of a log/" >wide
irdemangle -j4 <wide | cmp - <(sed "s/\\$symbol/$(irdemangle --compact "$symbol")/" wide)
