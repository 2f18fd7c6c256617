# What irmangle cannot know it asks for, and what is wrong it names.
refuse() { irmangle "$@" 2>&1 | grep -v '^Try' || echo "exit $?"; }
refuse
refuse --kind=vjp --wrt=0 sin
refuse --kind=vjp --wrt=0 '$s1m1fyyFS2dcfU_'
refuse --kind=vjp --wrt=2 '$s1m1fyS2d_SdtF'
refuse --kind=vjp --wrt=0,x '$s1m1fyS2dF'
refuse --kind=vjp '$s1m1fyS2dF'
refuse --kind=vjp --wrt=S
refuse --kind=vjp --wrt=S --results=S '$s1m1fyS2dF' '$sTB'
refuse --kind=vjp --wrt=S --signature=Si '$s1m1fyS2dF'
refuse --kind=vjp --wrt=S --subset=S '$s1m1fyS2dF'
refuse --kind=vjp --witness --wrt=S '$s1m1fyS2dF'
refuse --type='@callee_guaranteed (Double) -> ()'
refuse --remangle --kind=vjp
refuse --remangle missing.txt
