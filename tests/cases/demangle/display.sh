# The flags that leave parts of the text out, in each of LLVM's spellings.
names=('$sSo8NSObjectC1mE1fyySi_yXlAC1SVtF' '$s1m1fyyF1gL_yyFyycfU_')
for flags in '' -hiding-module=m '-hiding-module m' --display-stdlib-module=false \
    -display-objc-module=0 -display-local-name-contexts=FALSE -show-closure-signature=False \
    '-simplified=1 -display-local-name-contexts=0' '-simplified -simplified=false' \
    '-display-stdlib-module=0 -display-stdlib-module' '-color=false --color=auto -simplified'; do
    echo "-- $flags"
    irdemangle -compact=true $flags "${names[@]}"
done
irdemangle -compact=yes "${names[@]}" || echo "exit $?"
