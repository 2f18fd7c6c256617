/* Why a program lacks a function or a type. Mostly a module was left out of the input. */
#include "link/absent.h"

#include "ir/types/layout.h"
#include "ir/types/type_store.h"
#include "link/memory_layout.h"
#include "mangle/names.h"

#define REMEDY "give irswift the package, or use --link"

static bool is_of_toolchain(const char *module_name)
{
    static const char *const names[] = {"Swift",
                                        "SwiftShims",
                                        "Builtin",
                                        "_Differentiation",
                                        "_Concurrency",
                                        "Foundation",
                                        "Glibc",
                                        "Darwin",
                                        "FoundationEssentials",
                                        "_StringProcessing",
                                        "Dispatch",
                                        "Synchronization",
                                        "FoundationInternationalization",
                                        "Observation"};

    for (size_t i = 0; i < IR_COUNT_OF(names); i++)
        if (strcmp(module_name, names[i]) == 0)
            return true;
    return false;
}

static bool defines_any(const ir_items *items, const char *prefix)
{
    for (uint32_t i = 0; i < items->functions.count; i++) {
        const ir_func *func = items->functions.items[i];

        if (func->first != NULL && strncmp(func->name, prefix, strlen(prefix)) == 0)
            return true;
    }
    return false;
}

static bool is_left_out(const ir_module *module, const char *name, ir_arena *arena)
{
    const char *prefix = ir_arena_printf(arena, "$s%zu%s", strlen(name), name);

    return !is_of_toolchain(name) && !defines_any(&module->file, prefix) &&
           !defines_any(&module->library, prefix);
}

static bool uses_bytes(ir_name symbol)
{
    static const char *const words[] = {"RawPointer", "RawBufferPointer", "RawSpan",
                                        "OpaquePointer", "Swift._Pointer"};
    char *text = ir_symbol_text(symbol);
    bool is_found = false;

    for (size_t i = 0; i < IR_COUNT_OF(words) && text != NULL; i++)
        is_found |= strstr(text, words[i]) != NULL;
    free(text);
    return is_found;
}

const char *ir_why_no_body(ir_module *module, ir_name symbol, ir_arena *arena)
{
    ir_symbol_parts *parts = ir_symbol_parts_of(symbol);
    const char *reason = "--link can supply one";

    if (parts == NULL)
        ir_out_of_memory();
    if (strcmp(symbol, "_rebinding_copy") == 0)
        reason = "withMemoryRebound needs one type to be a whole number of the other, and both to "
                 "be made of one kind of number, without padding";
    else if (strcmp(symbol, IR_REBINDING_CAST) == 0)
        reason = "unsafeBitCast needs both types to be made of as many numbers of one size, "
                 "without padding";
    else if (strncmp(symbol, "$sSo6memcpy", strlen("$sSo6memcpy")) == 0 ||
             strncmp(symbol, "$sSo7memmove", strlen("$sSo7memmove")) == 0 ||
             strncmp(symbol, "$sSo6memset", strlen("$sSo6memset")) == 0)
        reason = "it is a C function, modelled only to copy or zero numbers of one type through "
                 "typed pointers, with its result unused";
    else if (strcmp(parts->module, "__C") == 0)
        reason = "it is a C function";
    else if (is_of_toolchain(parts->module) && strstr(symbol, "_convert") != NULL &&
             strstr(symbol, "Pointer") != NULL)
        reason = "a pointer argument must be typed, and made of a pointer, an array or a variable "
                 "of that type";
    else if (is_of_toolchain(parts->module) && strstr(symbol, "7pointer2to") != NULL)
        reason = "a pointer leads only to whole elements";
    else if (is_of_toolchain(parts->module) && uses_bytes(symbol))
        reason = "it treats memory as bytes, and only typed pointers are supported";
    else if (is_of_toolchain(parts->module) ||
             strncmp(symbol + (*symbol == '_'), "swift_", strlen("swift_")) == 0)
        reason = "it is outside the supported part of Swift's library";
    else if (*parts->module != '\0' && is_left_out(module, parts->module, arena))
        reason = ir_arena_printf(arena, "its module, %s, is not in the input (" REMEDY ")",
                                 parts->module);
    free(parts);
    return reason;
}

/* Past this depth a type that grows at each level is given up on. */
enum { MAX_DEPTH = 16 };

static const ir_type *find_undeclared(ir_module *module, const ir_type *type, ir_map *seen,
                                      unsigned depth)
{
    if (type == NULL || depth > MAX_DEPTH || (*ir_map_slot(seen, ir_map_key(type)))++ > 0)
        return NULL;
    const ir_layout *layout = ir_type_layout(module, type);
    const ir_type *found = NULL;

    if (type->kind == IR_TYPE_NAMED && ir_decl_of(module->types, type) == NULL)
        return type;
    for (uint32_t i = 0; found == NULL && i < type->count; i++)
        found = find_undeclared(module, type->elements[i], seen, depth + 1);
    for (uint32_t i = 0; found == NULL && !layout->is_from_prelude && i < layout->count; i++)
        if (!layout->parts[i].is_no_derivative)
            found = find_undeclared(module, layout->parts[i].type, seen, depth + 1);
    return found;
}

/* The imported modules that are left out, in the order of the text: "A or B". */
static void list_left_out(ir_module *module, ir_buffer *list, ir_arena *arena)
{
    for (uint32_t i = 0; i < module->file.all.count; i++) {
        const ir_item *item = module->file.all.items[i];

        if (item->head.form != IR_FORM_DECLARATION)
            continue;
        const char *text = item->text.source->text + item->text.offset;

        if (strncmp(text, "import ", strlen("import ")) != 0)
            continue;
        text += strlen("import ");
        const char *name = ir_arena_string(arena, text, strcspn(text, ". \r\n"));

        if (is_left_out(module, name, arena))
            ir_buffer_printf(list, "%s%s", list->length > 0 ? " or " : "", name);
    }
}

const char *ir_why_no_layout(ir_module *module, const ir_type *type, ir_arena *arena)
{
    ir_map seen = {0};
    ir_buffer modules = {0};
    const ir_type *undeclared = find_undeclared(module, type, &seen, 0);

    ir_map_free(&seen);
    if (undeclared == NULL)
        return NULL;
    list_left_out(module, &modules, arena);
    const char *name = ir_type_text(module, undeclared);
    const char *reason =
        modules.length == 0
            ? ir_arena_printf(arena, "'%s' is in neither the input nor the supported library", name)
            : ir_arena_printf(arena,
                              "'%s' is not declared; it may be from %s, which is imported but not "
                              "in the input (" REMEDY ")",
                              name, modules.text);

    ir_buffer_free(&modules);
    return reason;
}

const char *ir_why_not_passable(ir_module *module, const ir_type *type)
{
    if (type == NULL || type->kind != IR_TYPE_NAMED ||
        !ir_type_layout(module, type)->is_from_prelude)
        return NULL;
    if (strncmp(type->name, "Unsafe", strlen("Unsafe")) == 0)
        return "a pointer from outside has no owner, which checks and derivatives need; pass an "
               "array, or use inout";
    return strcmp(type->name, "Float16") == 0 ? "a Float16 is kept as a Float; pass that" : NULL;
}

const char *ir_why_no_builtin(ir_module *module, const ir_inst *builtin, ir_arena *arena)
{
    const ir_field *measured = ir_inst_field(builtin, IR_FIELD_SUBSTITUTION);

    if (measured == NULL || !ir_builtin_measures(builtin))
        return "";
    return ir_arena_printf(arena, ": MemoryLayout is not known for '%s'",
                           ir_type_text(module, measured->type));
}
