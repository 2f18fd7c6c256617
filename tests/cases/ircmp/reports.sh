# An inserted copy that renumbers what follows, and a new global, in each form of output.
cp "$AREA/old.inc" old.sil
sed 's/^  %4 = copy_value.*/  %s = alloc_stack $C\n  dealloc_stack %s : $*C\n  %c = copy_value %1 : $C\n  destroy_value %c : $C\n&/
     $a sil_global @extra : $Int' old.sil | irfmt --renumber >new.sil
for flags in '' --stat --json '--stat --format=json' --color=always -q; do
    echo "# $flags"
    ircmp $flags old.sil new.sil | cat -v || echo "exit $?"
done
