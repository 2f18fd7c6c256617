# The filter changes nothing but symbols, wherever its reads happen to end.
printf '0x10 T _$sSiN+8\r\n\0\377($s1m1fyyF) sinTJrSpSr $s $sTB _@__swiftmacro_1a $sSiN' | irdemangle |
    cmp - <(printf '0x10 T type metadata for Swift.Int+8\r\n\0\377(m.f() -> ()) sinTJrSpSr $s $sTB _@__swiftmacro_1a type metadata for Swift.Int')

seq 30000 | sed 's/.*/& @__swiftmacro_1m1fyyF _$sSi/' >many
irdemangle <many | cmp - <(seq 30000 | sed 's/.*/& m.f() -> () Swift.Int/')

# One that is too long to hold is passed on whole.
{ printf '$s'; seq 200000 | sed 's/.*/$sSi/' | tr -d '\n'; printf ' '; } >long
cat long - <<<'$sSb' | irdemangle | cmp - <(cat long - <<<'Swift.Bool')
