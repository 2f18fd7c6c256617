# The flags that print a symbol again. A name that fails is copied, and later ones are still done.
run() { echo "-- $1"; irdemangle "$@" 2>&1 || echo "exit $?"; }
run --remangle-new '$s1m1fyy1m1SVF' '_$S1m1SVN' '$e1m1SVN' _T01m1fySi1x_tF _TtC1m1C strlen '$sSiN'
run --strip-specialization '$s1m1fyyxlFSi_Tg5' '$s1m1fyyxlFSi_Tg5Tf4n_n' '$s1m1fyyxlFSi_Tg5TA' '$sX'
run --test-remangle '$s1m1fyyAA1SVF' '$s1m1fyy1m1SVF' '$S1m1fyy1m1SVF' strlen
echo 'in $s1m1fyyxlFSi_Tg5+8, $sX, $sSiN' | run --strip-specialization
