# The errors and their order do not depend on the number of threads.
for copy in $(seq 400); do
    sed -E "/^sil_stage|^import/d; s/@(leak|twice|open_coro|coro)\b/@\1$copy/" "$AREA/three_faults.sil"
done >many.sil
irverify --error-limit=0 --format=json --jobs=1 many.sil >one.json || true
irverify --error-limit=0 --format=json --jobs=4 many.sil >four.json || true
cmp one.json four.json
wc -l <one.json
