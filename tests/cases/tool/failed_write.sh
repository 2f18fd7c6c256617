# A full disk is an error, and a closed pipe is quiet.
[ -c /dev/full ] || exit 77
seq 200000 >long.txt
echo short | probe >/dev/full || echo "exit $?"
probe long.txt >/dev/full || echo "exit $?"
echo old >file
(ulimit -f 8 && probe long.txt -o file) || echo "exit $?: $(cat file)"
{ probe long.txt || true; } | head -n 1
(trap '' PIPE && { probe long.txt || true; } | head -n 1)
ls -A | grep -v failed_write
