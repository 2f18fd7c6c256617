# docs/library.md is current. If this fails, run `make library-doc`.
"$SRCDIR/scripts/list-library" "$(dirname "$(command -v irdemangle)")" | diff "$SRCDIR/docs/library.md" -
