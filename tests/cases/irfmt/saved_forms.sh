# However an editor saved the file, it prints the same.
original=$AREA/handwritten.sil
irfmt "$original" >expected
sed 's/$/\r/' "$original" | irfmt | cmp - expected
{ printf '\xef\xbb\xbf'; cat "$original"; } | irfmt | cmp - expected
sed 's/^  /\t/' "$original" | irfmt | cmp - expected
head -c -1 "$original" | irfmt | cmp - expected
sed 's/$/\r/' "$AREA/forms.sil" | irfmt | cmp - "$AREA/forms.sil"
