# Prints one valid function of a chosen shape and size: awk -v shape=live -v size=100000 -f large.awk

# As many owned values, all live at once in one block.
function live(i) {
    for (i = 0; i < size; i++) print "  %v" i " = copy_value %object"
    for (i = 0; i < size; i++) print "  destroy_value %v" i
}

# As many blocks in a row of diamonds, each of which adds a value that stays live to the end.
function diamonds(i, count) {
    count = int(size / 3)
    for (i = 0; i < count; i++) {
        print "  %v" i " = copy_value %object\n  cond_br undef, left" i ", right" i
        print "left" i ":\n  br join" i "\nright" i ":\n  br join" i "\njoin" i ":"
    }
    for (i = 0; i < count; i++) print "  destroy_value %v" i
}

# As many blocks in nested loops, each with a stack slot and a borrow of the borrow around it.
function loops(i, count) {
    count = int(size / 3)
    print "  %b0 = begin_borrow %object"
    for (i = 1; i <= count; i++) {
        print "  br head" i "\nhead" i ":\n  %b" i " = begin_borrow %b" i - 1
        print "  %s" i " = alloc_stack $Builtin.NativeObject\n  %v" i " = copy_value %b" i
        print "  store %v" i " to [init] %s" i
    }
    for (i = count; i >= 1; i--) {
        print "  destroy_addr %s" i "\n  dealloc_stack %s" i "\n  end_borrow %b" i
        print "  cond_br undef, again" i ", out" i "\nagain" i ":\n  br head" i "\nout" i ":"
    }
    print "  end_borrow %b0"
}

BEGIN {
    print "sil [ossa] @large : $@convention(thin) (@guaranteed Builtin.NativeObject) -> () {"
    print "bb0(%object : @guaranteed $Builtin.NativeObject):"
    if (shape == "live") live()
    else if (shape == "diamonds") diamonds()
    else loops()
    print "  %done = tuple ()\n  return %done\n}"
}
