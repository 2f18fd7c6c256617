# An accessor's derivatives are coroutines, and its caller's derivative calls them.
. "$AREA/common.bash"
gradient accessors.sil afterYield 1,2
body 'afterYield.*TJrSSpSr' | grep -o 'function_ref @[^ ]*MTJ[^ ]*'
grep -o '@[^ ]*squaredSdvMTJ.*{$' derived.sil
gradient accessors.sil twoOpen 1,2 2,1
