# The manual's commands that need no Swift toolchain work, and print what it says.
. "$AREA/blocks.bash"
for page in README.md docs/accessors.md docs/running.md; do
    split_blocks $page
    run_blocks $(grep -LE 'irswift|swift run' [0-9]*.sh)
done
