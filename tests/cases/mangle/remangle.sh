# Each production is written back as it was. The older grammars become the current one.
grep -v '^#' "$AREA/../demangle/grammar.txt" >all
grep -v '^_T' all >current
irmangle --remangle <current | diff current -
irmangle --remangle '$s4main1fyy4main1SVF' '$s9StackView9ViewStackV_SiSitN' _TtGSaSi_ _T01m1fySi1x_tF \
    sinTJrSpSr
printf '\357\273\277$sSi_SiSitN\r\n\nmain\n$sTB\n $s1m1mVN' >saved
irmangle --remangle saved
