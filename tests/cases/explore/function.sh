irfmt -f pick "$AREA/module.inc" | tee part.sil
irverify part.sil
