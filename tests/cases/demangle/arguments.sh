# What is not Swift's comes back as given, and later names are still read.
irdemangle '$sTB' __TIFFReadTile16Rows _TF1m1fFT_ _T0A9 ssl exp strlen s1M4cubeyS2dF '__$sSiN'
echo '-- derivatives of C names'
irdemangle --compact sinTJrSpSr exTJfSpSr sinTJrSpSrTJfSpSr aTJbTJrSpSr sinWJrSpSr
echo '-- flags, with one dash or two'
irdemangle -compact -no-sugar '$sSaySiSgGN'
irdemangle -simplified -classify main '$s1m1fyyFTo' '$s1m1CCACycfC' '$s1m1fyyFTATQ0_' '$s1m1fyyFTA.1'
irdemangle --expand '$s1m1fQryF' '$sX'
irdemangle --tree-only '$sBw'
irdemangle --type SDySSSiG SiSi
irdemangle --type </dev/null || echo "exit $?"
