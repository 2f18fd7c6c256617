# Turns the prelude's SIL into the rows of a C table, one a line, for prelude.c.
# A function's key is its symbol; the vtables of replaceable classes share one key, and all others another.
# That of a witness table has its protocol and the last name of its type, such as Iterator, or Self
# for a table of defaults. A global goes with the function after it.
# The keys of what is kept for format 1 have a prefix.

FNR == 1 { prefix = FILENAME ~ /format1\/[^\/]*$/ ? "format 1: " : "" }

/^sil_global / { globals = globals $0 "\\n" }
/^sil / {
    match($0, / @[^ ]+/)
    key = prefix substr($0, RSTART + 2, RLENGTH - 2)
    if (key in text) {
        print "the prelude defines " key " twice" | "cat >&2"
        exit 1
    }
    text[key] = globals
    globals = ""
}
/^sil_vtable / { key = "vtables of " (FILENAME ~ /\/(Foundation[A-Za-z]*|Dispatch|Synchronization|Swift-Concurrency)-[^\/]*$/ ? "Foundation" : "all classes") }
/^sil_witness_table / {
    head = $0
    while (gsub(/<[^<>]*>/, "", head))
        ;
    count = split(head, words, /[ .:]+/)
    key = prefix "witnesses of " words[count - 4] ": " words[count - 3]
}

key != "" && $0 != "" {
    gsub(/["\\?]/, "\\\\&")
    text[key] = text[key] $0 "\\n"
}
/^}/ { key = "" }

END {
    for (key in text)
        print "{\"" key "\", \"" text[key] "\"},"
}
