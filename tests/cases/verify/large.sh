# Functions of 100,000 blocks or live values are accepted, and one fault in them is one error.
# exit: 1
for shape in live diamonds loops; do
    awk -v shape=$shape -v size=100000 -f "$AREA/large.awk" >$shape.sil
    irverify $shape.sil
done
grep -v 'destroy_value %v7$' diamonds.sil | irverify
