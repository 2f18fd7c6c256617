# The names in the formats are the roles of <libir/module.h>, so docs/roles.md lists them all.
# A line there may gain roles. One that loses a role breaks the analyses that people have written.
# needs: cc
"$SRCDIR/scripts/list-roles" | diff - <(grep '^| `' "$SRCDIR/docs/roles.md")
