# -o replaces a file only on success, and keeps its permissions and the links to it.
umask 022
mkdir out
echo good >good.txt
echo bad >bad.txt
echo old >out/file
chmod 750 out/file
ln -s file out/link
ln -s new out/dangling

probe --stream good.txt bad.txt -o out/link 2>/dev/null || echo "exit $?: $(cat out/file)"
probe bad.txt -o out/never 2>/dev/null || echo "exit $?"
probe good.txt -o out/link
probe good.txt -o out/dangling
probe -p very -p ' ' out/file -o out/file
(cd out && ls -A | xargs stat -c '%A %n' && cat file new)

probe good.txt -o /dev/stdout
mkfifo pipe
probe good.txt -o pipe &
cat pipe
probe good.txt -o nowhere/file || echo "exit $?"
probe good.txt -o out || echo "exit $?"
