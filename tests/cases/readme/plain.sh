# The README's commands that need no Swift toolchain work.
. "$AREA/blocks.bash"
run_blocks $(grep -L swiftc [0-9]*.sh)
