printf 'bad\n%.0s' {1..25} >many.txt
count() { { probe "$@" many.txt 2>&1 || true; } | grep -c bad-word; }
count
count --error-limit=0
count --format=json
probe --error-limit=1 many.txt many.txt || echo "exit $?"
