# The simplified wording of each production.
grep -v '^#' "$AREA/grammar.txt" | irdemangle --simplified
