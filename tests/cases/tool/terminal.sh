# needs: script
# On a terminal a tool says that it waits, and uses colour unless NO_COLOR is set.
on_terminal() { TERM=xterm script -qc "$1" /dev/null | tr -d '\r' | sed 's/\x1b/ESC/g'; }
echo bad >bad.txt
on_terminal probe
on_terminal 'probe bad.txt'
on_terminal 'NO_COLOR=1 probe bad.txt'
