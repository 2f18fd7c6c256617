# The README's commands that start from Swift work, and print what it says.
# needs: swiftc
. "$AREA/blocks.bash"
run_blocks $(grep -l swiftc [0-9]*.sh)
