# Dropping or doubling any one instruction that ends something gives exactly one error.
irverify mutants.sil
count=0
for line in $(grep -nE '^  (destroy_|end_|dealloc_|abort_)' mutants.sil | cut -d: -f1); do
    for edit in d p; do
        errors=$(sed "$line$edit" mutants.sil | irverify --format=json | wc -l) || true
        ((errors == 1)) || echo "sed $line$edit: $errors errors"
        count=$((count + 1))
    done
done
echo "$count mutants"
