# Only what the linear map uses is saved, and a loop with nothing active is not recorded.
. "$AREA/common.bash"
for name in counting branches loops; do
    derive control.sil $name
    body "${name}y.*TJpSSpSr" | head -n 1 | grep -o '\$@.*'
done
body 'loopsy.*TJpSSpSr' | grep -o 'debug_value.*' | grep -o "name .*" | sort -u
