# As with diff, any trouble is exit 2.
cp "$AREA/old.inc" old.sil
echo 'sil @f : $' >bad.sil
for files in 'old.sil bad.sil' 'missing.sil old.sil' old.sil '- -'; do
    ircmp $files 2>/dev/null </dev/null || echo "$files: exit $?"
done
