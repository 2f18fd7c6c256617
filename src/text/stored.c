/* The mark is an empty enum, which outlasts the stripping of comments. The types are declared
 * within it, where they do not shadow the library's. */
#include "text/stored.h"

#include "ir/types/decl.h"
#include "ir/types/layout.h"
#include "ir/types/type_store.h"
#include "text/identity.h"
#include "text/read.h"
#include "text/type_syntax.h"

#define MARK_STEM "_LibIRFormat"
#define MARK IR_DECL_FORMAT_MARK
enum { CURRENT_FORMAT = 2 };

unsigned long ir_stored_format(ir_span declaration)
{
    ir_declared subject = ir_declaration_subject(declaration);
    size_t stem = strlen(MARK_STEM);

    return subject.length > stem && strncmp(subject.name, MARK_STEM, stem) == 0
               ? strtoul(subject.name + stem, NULL, 10)
               : 0;
}

static const ir_decl *mark_in(ir_module *module, const ir_decl *root)
{
    return ir_decl_member(root, ir_module_intern(module, MARK));
}

/* The first type within `declared` that `model` lays out otherwise, or NULL. */
static const ir_decl *find_difference(const ir_decl *declared, const ir_decl *model)
{
    ir_map_entry entry;

    for (uint32_t at = 0; ir_map_next(&declared->members, &at, &entry);) {
        const ir_decl *one = ir_map_pointer(entry.value), *other = ir_decl_member(model, one->name);

        if (one->kind == IR_DECL_ALIAS)
            continue;
        if (other == NULL || one->kind != other->kind || one->parts.count != other->parts.count)
            return one;
        for (uint32_t i = 0; i < one->parts.count; i++)
            if (one->parts.items[i].name != other->parts.items[i].name ||
                one->parts.items[i].type != other->parts.items[i].type)
                return one;
        if (find_difference(one, other) != NULL)
            return one;
    }
    return NULL;
}

void ir_stored_check(ir_module *module, ir_span declaration, bool is_library, ir_diags *diags)
{
    const ir_decls *decls = &module->types->decls;
    unsigned long format = ir_stored_format(declaration);

    declaration.length = (uint32_t)strcspn(declaration.source->text + declaration.offset, "\r\n");
    if (format > CURRENT_FORMAT &&
        strcmp(ir_declaration_subject(declaration).keyword, "extension") != 0)
        ir_diag_error(diags, declaration, "format",
                      "this file is in format %lu, and this release reads formats 1 to %d; use a "
                      "later release, or generate the file again",
                      format, CURRENT_FORMAT);
    if (format != CURRENT_FORMAT)
        return;
    const ir_decl *mark = mark_in(module, is_library ? &decls->library : &decls->file);
    const ir_decl *different = mark == NULL ? NULL : find_difference(mark, &decls->library);

    if (different != NULL)
        ir_diag_error(diags, declaration, "format",
                      "'%s' is not laid out as format %d has it; generate the file again",
                      different->name, CURRENT_FORMAT);
}

/* The types that stdlib/format1/declarations.sil lays out otherwise than the model. */
static const char *const CHANGED_SINCE_FORMAT_1[] = {
    "DefaultStringInterpolation",
    "Dictionary",
    "Dictionary.Iterator",
    "Dictionary.Keys",
    "Dictionary.Keys.Iterator",
    "Dictionary.Values",
    "Dictionary.Values.Iterator",
    "DropFirstSequence",
    "EnumeratedSequence.Iterator",
    "FlattenSequence.Iterator",
    "IndexingIterator",
    "PartialRangeFrom.Iterator",
    "PrefixSequence",
    "PrefixSequence.Iterator",
    "ReversedCollection.Iterator",
    "Set",
    "Set.Iterator",
    "Slice",
    "StrideThroughIterator",
    "StrideToIterator",
    "String",
    "Zip2Sequence.Iterator",
};

/* Whether swiftc could have written `inst`, which builds or looks into a value of `decl`. It does
 * so only after inlining. */
static bool suits_real_layout(const ir_module *module, const ir_inst *inst, const ir_decl *decl)
{
    const ir_decl_parts *real = decl->real_parts.count > 0 ? &decl->real_parts : &decl->parts;
    const ir_member *member = ir_inst_member(inst);

    if (member == NULL)
        return module->stage != IR_STAGE_RAW &&
               real->count == (inst->op == IR_OP_STRUCT ? inst->operand_count : inst->result_count);
    for (uint32_t i = 0; i < real->count; i++)
        if (real->items[i].name == member->name)
            return true;
    return false;
}

static bool has_changed_since_format_1(ir_name type)
{
    for (size_t i = 0; i < IR_COUNT_OF(CHANGED_SINCE_FORMAT_1); i++)
        if (strcmp(type, CHANGED_SINCE_FORMAT_1[i]) == 0)
            return true;
    return false;
}

const ir_inst *ir_stored_format_1_use(const ir_func *func)
{
    ir_module *module = func->module;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block) {
            const ir_type *type = ir_inst_aggregate(inst);
            const ir_type *object =
                type == NULL ? NULL : ir_type_canonical(module, ir_type_object(type));
            const ir_decl *decl =
                object == NULL ? NULL : ir_decl_lookup(module->types, object).of[1];

            /* A layout is kept, so none is asked for a type that a later link may declare. */
            if (decl == NULL || suits_real_layout(module, inst, decl))
                continue;
            const ir_layout *layout = ir_type_layout(module, type);

            if (layout->is_from_prelude && has_changed_since_format_1(layout->owner))
                return inst;
        }
    return NULL;
}

bool ir_stored_is_marked(ir_module *module, bool is_library)
{
    const ir_decls *decls = &module->types->decls;

    return mark_in(module, is_library ? &decls->library : &decls->file) != NULL;
}

static void notice_types(ir_module *module, const ir_func *func, ir_map *used)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block) {
            const ir_type *type = ir_inst_aggregate(inst);
            const ir_layout *layout = ir_type_layout(module, type);

            if (ir_layout_is_modelled(layout))
                ir_map_slot(used, ir_map_key(ir_intern(module->names, layout->owner,
                                                       strcspn(layout->owner, "."))));
        }
}

/* Copies the declarations of the types in `used` that `mark` lacks. In the prelude's text each runs
 * from a line that begins with its keyword to a brace in the first column. */
static void copy_declarations(ir_module *module, const ir_map *used, const ir_decl *mark,
                              ir_buffer *out)
{
    static const char *const openings[] = {"struct ", "class ", "final class "};
    bool is_copying = false;

    for (const char *line = (const char *)ir_prelude_declarations; *line != '\0';) {
        size_t length = strcspn(line, "\n");

        for (size_t i = 0; i < IR_COUNT_OF(openings); i++) {
            if (strncmp(line, openings[i], strlen(openings[i])) != 0)
                continue;
            const char *start = line + strlen(openings[i]);
            ir_name name = ir_intern(module->names, start, strcspn(start, " <:"));

            is_copying = ir_map_has(used, ir_map_key(name)) && ir_decl_member(mark, name) == NULL;
        }
        if (is_copying && strncmp(line + strspn(line, " "), "typealias", strlen("typealias")) != 0)
            ir_buffer_printf(out, "  %.*s\n", (int)length, line);
        is_copying &= !(length > 0 && *line != ' ' && line[length - 1] == '}');
        line += length + (line[length] == '\n');
    }
}

void ir_stored_mark(ir_module *module, bool is_linked)
{
    const ir_decl *mark = mark_in(module, &module->types->decls.file);
    ir_buffer types = {0}, text = {0};
    ir_diags diags = {0};
    ir_map used = {0};

    if (module->has_format_1_layouts)
        return;
    for (uint32_t i = 0; is_linked && i < module->file.functions.count; i++)
        notice_types(module, module->file.functions.items[i], &used);
    copy_declarations(module, &used, mark, &types);
    if (mark == NULL || types.length > 0) {
        ir_buffer_printf(&text, "%s " MARK " {\n%s}\n", mark == NULL ? "enum" : "extension",
                         ir_buffer_text(&types));
        ir_read_declarations(module, text.text, &diags);
    }
    ir_buffer_free(&types);
    ir_buffer_free(&text);
    ir_diags_free(&diags);
    ir_map_free(&used);
}
