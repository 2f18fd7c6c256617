/* Finding the parts of the embedded prelude, and reading them into a module's library. */
#include "prelude/prelude.h"

#include "ir/types/decl.h"
#include "ir/types/layout.h"
#include "text/read.h"

#include <stdlib.h>

typedef struct prelude_part {
    const char *key; /* see embed.awk */
    const char *text;
} prelude_part;

/* Sorted by key. */
static const prelude_part PARTS[] = {
#include "prelude/parts.inc"
};

static int compare_with_part(const void *key, const void *part)
{
    return strcmp(key, ((const prelude_part *)part)->key);
}

/* True, too, if there is no such part. */
static bool read_part(ir_module *module, const char *key, ir_diags *diags)
{
    const prelude_part *part =
        bsearch(key, PARTS, sizeof PARTS / sizeof *PARTS, sizeof *PARTS, compare_with_part);

    if (part == NULL)
        return true;

    ir_source *source = ir_source_copy("<prelude>", part->text, strlen(part->text), diags);

    return source != NULL && ir_read_library(module, source, diags);
}

/* The same for the part as format 1 had it, if the module needs that. */
static bool read_frozen_part(ir_module *module, const char *key, ir_diags *diags)
{
    if (!module->has_format_1_layouts)
        return true;
    ir_buffer frozen = {0};

    ir_buffer_printf(&frozen, "format 1: %s", key);

    bool is_read = read_part(module, frozen.text, diags);

    ir_buffer_free(&frozen);
    return is_read;
}

/* Whether the program has a type of its own in the place of this class, or of an ancestor. */
static bool is_replaced(ir_module *module, const ir_type *class)
{
    for (; class != NULL; class = ir_type_layout(module, class)->superclass) {
        const ir_decl *decl = ir_decl_of(module->types, class);

        if (decl == NULL || !ir_prefix_is_replaceable(decl->prefix))
            return true;
    }
    return false;
}

bool ir_prelude_load(ir_module *module, ir_diags *diags)
{
    bool is_read = read_part(module, "vtables of all classes", diags);
    ir_items *library = &module->library;
    uint32_t kept = library->vtables.count;

    is_read &= read_part(module, "vtables of Foundation", diags);
    for (uint32_t i = kept; i < library->vtables.count; i++)
        if (!is_replaced(module, library->vtables.items[i]->type))
            library->vtables.items[kept++] = library->vtables.items[i];
    library->vtables.count = kept;
    return is_read;
}

static ir_func *library_definition(const ir_module *module, ir_name name)
{
    ir_func *func = ir_module_library_function(module, name);

    return func != NULL && func->first != NULL ? func : NULL;
}

ir_func *ir_prelude_function(ir_module *module, ir_name name, ir_diags *diags)
{
    if (library_definition(module, name) == NULL && !read_frozen_part(module, name, diags))
        return NULL;
    if (library_definition(module, name) == NULL && !read_part(module, name, diags))
        return NULL;
    return library_definition(module, name);
}

bool ir_prelude_load_witnesses(ir_module *module, const char *conformance, ir_diags *diags)
{
    ir_buffer key = {0};

    ir_buffer_printf(&key, "witnesses of %s", conformance);

    bool is_read = read_frozen_part(module, key.text, diags) && read_part(module, key.text, diags);

    ir_buffer_free(&key);
    return is_read;
}
