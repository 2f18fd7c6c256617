# An object for each operand; as a filter, for each symbol that demangles.
irdemangle --json '$s1m1SV1xSdvMTJpUSpSr' '$s1m1SV1f2atS2d_tFZ' '$sSd1m1SVIegyd_ACSdIegyd_TJOd' \
    '$s1m1fyxxlFSQRzlWJrSpSr' sinTJrSpSr $'bad"\xff'
echo 'text, $sTB and $s1m1CCMa' | irdemangle --json --simplified
