# Floats on the heap have one cell for each object.
. "$AREA/common.bash"
gradient heap.sil copyOnWrite 2,3
gradient heap.sil aliases 2,3 -2,3
gradient heap.sil closures 2,3
gradient heap.sil globals 2,3
gradient heap.sil sharedRows 2,3
gradient heap.sil existentials 2,3
