/* Telling thunks and C entry points from other symbols. */
#include "mangle/classify.h"

#include "mangle/read.h"

static size_t without_digits(const char *name, size_t length)
{
    while (length > 0 && is_digit(name[length - 1]))
        length--;
    return length;
}

/* The linker numbers copies of a symbol: NAME.1, NAME.2. */
static size_t without_copy_number(const char *name, size_t length)
{
    const char *dot = memchr(name, '.', length);

    return dot != NULL && is_digit(name[length - 1]) ? (size_t)(dot - name) : length;
}

/* The parts of an async function are NAMETQ0_, NAMETY1_ and so on. */
static size_t without_async_part(const char *name, size_t length)
{
    size_t end = length > 0 && name[length - 1] == '_' ? without_digits(name, length - 1) : 0;

    if (end >= strlen("$sTQ") && name[end - 2] == 'T' &&
        (name[end - 1] == 'Q' || name[end - 1] == 'Y'))
        return end - 2;
    return length;
}

static bool is_whole(const ir_node *node)
{
    size_t pieces = 0;

    for (size_t i = 0; i < node->count; i++) {
        const ir_node *child = node->child[i];

        if (child->kind == NODE_PartialApplyForwarder ||
            child->kind == NODE_PartialApplyObjCForwarder)
            return child->count == 0 || is_whole(child);
        pieces += !node_has(child, TRAIT_ATTRIBUTE) && child->kind != NODE_Suffix;
    }
    return pieces == 1;
}

static const ir_node *past_async_part(const ir_node *root)
{
    bool is_part = root->child[0]->kind == NODE_AsyncAwaitResumePartialFunction ||
                   root->child[0]->kind == NODE_AsyncSuspendResumePartialFunction;

    return root->child[is_part && root->count > 1];
}

static void classify_thunk(const char *name, size_t length, ir_symbol_class *marks)
{
    /* What takes the place of a thunk's operator in its target; NULL if the name does not tell. */
    static const struct {
        char spelling[3];
        const char *target_end;
    } thunks[] = {{"TA", ""},   {"Ta", ""},   {"To", ""},   {"TO", ""},
                  {"fC", "fc"}, {"TR", NULL}, {"Tr", NULL}, {"TW", NULL}};
    size_t unnumbered = without_copy_number(name, length);
    size_t start = without_async_part(name, unnumbered) - strlen("TA");

    for (size_t i = 0; i < sizeof thunks / sizeof *thunks; i++) {
        if (memcmp(name + start, thunks[i].spelling, strlen("TA")) != 0)
            continue;
        marks->is_thunk = true;
        if (unnumbered == length && thunks[i].target_end != NULL) {
            marks->target_length = start;
            marks->target_end = thunks[i].target_end;
        }
    }
}

/* In the old scheme the prefix decides, even if the rest is malformed. */
static void classify_old_thunk(ir_demangler *d, const char *name, size_t length,
                               ir_symbol_class *marks)
{
    static const struct {
        char prefix[sizeof "_TPAo_"];
        unsigned char kept; /* how much of it the target starts with */
    } thunks[] = {{"_TTo", 2}, {"_TTO", 2}, {"_TPA_", 0}, {"_TPAo_", 0}};

    for (size_t i = 0; i < sizeof thunks / sizeof *thunks; i++) {
        size_t skipped = strlen(thunks[i].prefix);

        if (length < skipped || memcmp(name, thunks[i].prefix, skipped) != 0)
            continue;
        ir_demangler_reset(d);
        ir_demangler_put_bytes(d, name + skipped, length - skipped);
        put_char(d, '\0');
        marks->is_thunk = true;
        marks->target_length = thunks[i].kept;
        marks->target_end = has_failed(d) ? "" : d->output;
    }
}

ir_symbol_class ir_symbol_classify(ir_demangler *d, const char *name, size_t length)
{
    ir_symbol_class marks = {.target_end = ""};
    ir_node *root;

    ir_demangler_reset(d);
    root = ir_demangle_symbol(d, name, length);
    marks.is_swift = root != NULL || ir_demangle_has_swift_prefix(name, length);
    if (root != NULL) {
        marks.is_whole = is_whole(root);
        marks.has_c_convention = node_has(root->child[0], TRAIT_C_CALL);
    }
    if (ir_demangle_is_old(name, length))
        classify_old_thunk(d, name, length, &marks);
    else if (root != NULL && node_has(past_async_part(root), TRAIT_THUNK))
        classify_thunk(name, length, &marks);
    return marks;
}
