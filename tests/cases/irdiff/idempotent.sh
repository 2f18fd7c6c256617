# A second run changes nothing.
. "$AREA/common.bash"
derive control.sil loops
irdiff -f loops derived.sil | cmp - derived.sil
irdiff --mode=forward derived.sil | cmp - derived.sil
irdiff nested.sil -o once.sil
irdiff once.sil 2>/dev/null | cmp - once.sil
