# The flags that print a symbol again. A name that fails is copied, and later ones are still done.
run() { echo "-- $1"; irdemangle "$@" 2>&1 || echo "exit $?"; }
run --remangle-new '$s1m1fyy1m1SVF' '_$S1m1SVN' '$e1m1SVN' _T01m1fySi1x_tF _TtC1m1C strlen '$sSiN'
run --strip-specialization '$s1m1fyyxlFSi_Tg5' '$s1m1fyyxlFSi_Tg5Tf4n_n' '$s1m1fyyxlFSi_Tg5TA' '$sX'
run --test-remangle '$s1m1fyyAA1SVF' '$s1m1fyy1m1SVF' '$S1m1fyy1m1SVF' strlen
echo 'in $s1m1fyyxlFSi_Tg5+8, $sX, $sSiN' | run --strip-specialization
run --remangle-objc-rt '$s1m1fyyxlFSi_Tg5' strlen '$s1m5OuterC5InnerCySS_SiGD' \
    '$sSa1mSQRzlE1f2at_xSi_AA1SVztKFZ' '$s1m1SVySiSScig' '$s1m1SVSQAASQ2eeoiySbx_xtFZTW' \
    '$s1m1fyyFyycfU_TA' '$s1m1fyy7ElementQzSTRzlF' '$sSiSH_pIegyo_D' '$sBi8_Bv4_D'

# swift-demangle writes an old name part for part; irmangle writes what reads back.
old=(_TF1m1fFSiSi _TFV1m1SCfMS0_S0_ _TTSf1cl1aSi___TF1m1fFT_T_ _TWTV1m1SS_1PS_1AS_1Q)
run --remangle-new "${old[@]}"
irmangle --remangle "${old[@]}" | irdemangle
