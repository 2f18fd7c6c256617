# None of these is a difference.
old=$AREA/old.inc
irfmt --operand-types=remove --strip-comments --strip-locations "$old" | ircmp "$old" -
sed -E '/string_literal/!{s/%([0-9])/%v\1/g; s/bb([0-9])/block\1/g;}' "$old" | ircmp "$old" -
sed 's/11111111/AAAAAAAA/; s/22222222/11111111/' "$old" | ircmp "$old" -
sed 's/m.swift":2:3/n.swift":9:9/; s/scope 1/scope 5/' "$old" | ircmp "$old" -
sed 's/^  /\t/; s/$/\r/' "$old" | ircmp "$old" -
sed 's|^  func m()|  // a note\n\n& /* another */|' "$old" | ircmp "$old" -
{ sed '/^sil @open/,/^}/d' "$old" && sed -n '/^sil @open/,/^}/p' "$old"; } | ircmp "$old" -
