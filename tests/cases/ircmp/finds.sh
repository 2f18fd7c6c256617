# Each edit is found, and shows as no more than itself.
cp "$AREA/old.inc" old.sil
while read -r edit; do
    echo "# $edit"
    sed "$edit" old.sil | ircmp -U0 old.sil - || echo "exit $?"
done <<'END'
s/copy_value %2/copy_value %1/
s/bb1, bb2/bb2, bb1/
s/return %8 : $C/return %8 : $S/
s/^sil @open/sil [noinline] @open/
/alloc_stack/s/11111111/22222222/
s/33333333/44444444/
s/%0 bb1/%0  bb1/
s/Int64, 7/Int64, 8/
s/hidden @counter/@counter/
s/var x: Int/var x: Double/
s/: @method$/: @witness/
s/hidden S: P/S: P/
s/canonical/raw/
s/^sil @method/sil @renamed/
END
