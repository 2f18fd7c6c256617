cp "$AREA/module.inc" m.sil
echo 'sil @declared : $@convention(thin) () -> ()' >>m.sil
for flags in '-f nothing' '--dot -f declared' '--dot --json' '-i -f pick' '--list m.sil'; do
    irfmt $flags m.sil 2>&1 || echo "exit $?"
done
