# Neither the text nor the errors depend on the number of threads.
generate() {
    awk -v flaw="$1" 'BEGIN { for (i = 0; i < 6000; i++)
        printf "sil @f%d : $(T%d) -> () {\nbb0(%%0 : $T%d):\n  %%1 = tuple (%%0, %%%d)\n  return %%1\n}\n\n",
            i, i, i, flaw && i % 500 == 0 ? 9 : 0 }'
}
generate 0 >sound.sil
generate 1 >flawed.sil
for jobs in 1 2 7; do
    irfmt -j $jobs sound.sil | cmp - sound.sil
    irfmt -j $jobs --operand-types=add sound.sil >typed.$jobs
    irfmt -j $jobs --error-limit=0 flawed.sil 2>errors.$jobs || true
    cmp typed.1 typed.$jobs
    cmp errors.1 errors.$jobs
done
grep -c 'is not defined' errors.1
