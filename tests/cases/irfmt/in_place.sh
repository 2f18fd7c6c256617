# --check finds the files that -i then changes. A file with an error is left alone.
printf 'sil_stage raw\n' >tidy.sil
printf 'sil_stage   raw\n' >loose.sil
printf 'sil_stage   cooked\n' >wrong.sil
irfmt --check tidy.sil loose.sil || echo "check: $?"
irfmt -i tidy.sil wrong.sil loose.sil || echo "in place: $?"
irfmt --check tidy.sil loose.sil
cat loose.sil wrong.sil
irfmt tidy.sil wrong.sil 2>/dev/null || echo "print: $?"
irfmt -i <tidy.sil || echo "standard input: $?"
