# Each bad command line is exit 2 and says what is wrong.
for arguments in --nope -x -p --stream=1 --format=xml --error-limit=-1 \
    --error-limit=99999999999999999999 'a b c' '- -' missing.txt .; do
    probe $arguments 2>&1 || echo "exit $?"
done
