/* Finding the function that a user names, and saying what else they may have meant. */
#include "analysis/lookup.h"

#include "mangle/names.h"

#include <ctype.h>

enum { MAX_LISTED = 20 };

typedef IR_VEC(ir_func *) candidates;

/* The lowest rank wins. Each reason outweighs all those after it. */
static unsigned rank_of(const ir_func *func)
{
    ir_symbol_parts *parts = ir_symbol_parts_of(func->name);

    if (parts == NULL)
        ir_out_of_memory();
    const bool reasons[] = {
        parts->role != IR_SYMBOL_ORIGINAL, func->first == NULL, parts->context[0] != '\0',
        strcmp(parts->kind, "constructor") == 0, /* a class's `init` means its allocator */
    };
    unsigned rank = 0;

    for (size_t i = 0; i < IR_COUNT_OF(reasons); i++)
        rank = 2 * rank + reasons[i];
    free(parts);
    return rank;
}

static candidates best_matches(const ir_module *module, const char *name)
{
    candidates best = {0};
    unsigned best_rank = 0;

    for (uint32_t i = 0; i < module->file.functions.count; i++) {
        ir_func *func = module->file.functions.items[i];

        if (!ir_symbol_matches(func->name, name))
            continue;
        unsigned rank = rank_of(func);

        if (best.count == 0 || rank < best_rank) {
            best.count = 0;
            best_rank = rank;
        }
        if (rank == best_rank)
            IR_VEC_PUSH(&best, func);
    }
    return best;
}

/* Whether one text begins with the other's first few letters, in either case. */
static bool begins_alike(const char *first, const char *second)
{
    enum { ENOUGH = 3 };
    size_t same = 0;

    while (first[same] != '\0' &&
           tolower((unsigned char)first[same]) == tolower((unsigned char)second[same]))
        same++;
    return same >= ENOUGH || (same > 0 && (first[same] == '\0' || second[same] == '\0'));
}

/* The originals that the file defines; with a `name`, only those that look like it. */
static candidates defined_functions(const ir_module *module, const char *name)
{
    candidates found = {0};

    for (uint32_t i = 0; i < module->file.functions.count; i++) {
        ir_func *func = module->file.functions.items[i];
        ir_symbol_parts *parts = func->first == NULL ? NULL : ir_symbol_parts_of(func->name);

        if (parts != NULL && parts->role == IR_SYMBOL_ORIGINAL &&
            (name == NULL || begins_alike(parts->name, name) || begins_alike(parts->context, name)))
            IR_VEC_PUSH(&found, func);
        free(parts);
    }
    return found;
}

static void list_candidates(const candidates *list, ir_diags *diags)
{
    for (uint32_t i = 0; i < list->count && i < MAX_LISTED; i++) {
        const ir_func *func = list->items[i];
        char *text = ir_symbol_text(func->name);

        if (text == NULL || strcmp(text, func->name) == 0)
            ir_diag_note(diags, IR_NO_SPAN, "candidate: %s", func->name);
        else
            ir_diag_note(diags, IR_NO_SPAN, "candidate: %s, symbol '%s'", text, func->name);
        free(text);
    }
    if (list->count > MAX_LISTED)
        ir_diag_note(diags, IR_NO_SPAN, "and %u more", list->count - MAX_LISTED);
}

static void report_unknown(const ir_module *module, const char *name, ir_diags *diags)
{
    candidates list = defined_functions(module, NULL);

    ir_diag_error(diags, IR_NO_SPAN, "unknown-function", "no function is named '%s'%s", name,
                  module->file.functions.count == 0 ? "; the input has no functions" : "");
    if (list.count > MAX_LISTED) {
        candidates alike = defined_functions(module, name);

        list_candidates(alike.count > 0 ? &alike : &list, diags);
        IR_VEC_FREE(&alike);
    } else {
        list_candidates(&list, diags);
    }
    IR_VEC_FREE(&list);
}

ir_func *ir_lookup_function(const ir_module *module, const char *name, ir_diags *diags)
{
    const char *bare = ir_symbol_without_sigil(name);
    ir_func *func = ir_module_function(module, ir_intern_string(module->names, bare));

    if (func != NULL && func->first != NULL)
        return func;
    candidates best = best_matches(module, bare);

    func = best.count == 1 ? best.items[0] : NULL;
    if (best.count == 0) {
        report_unknown(module, name, diags);
    } else if (best.count > 1) {
        ir_diag_error(diags, IR_NO_SPAN, "ambiguous-function",
                      "'%s' names %u functions; add labels or an accessor, or give a symbol", name,
                      best.count);
        list_candidates(&best, diags);
    }
    IR_VEC_FREE(&best);
    return func;
}
