# The parts of an old name. irmangle keeps such a name, and takes it as it takes a C name.
method=_TFV4farm4Barn4fillfTSi4withSd_Sd
irdemangle --json $method _TTSg5Si___TZFE4farmSig4zeroSi ${method}TJrUSUpSr _TIFFOpen
irmangle --remangle $method
irmangle --kind=vjp --wrt=USU $method
irmangle --kind=vjp --wrt=1 $method 2>&1 || echo "exit $?"
