/* The view of types. An internal type does not know its module, so its handle holds both. */
#include "api/view/view.h"
#include "ir/types/layout.h"

/* With the types around it, and without generic arguments. */
static void print_name(ir_buffer *out, const ir_type *type)
{
    if (type->kind != IR_TYPE_NAMED && type->kind != IR_TYPE_BUILTIN) {
        ir_type_print(out, type);
        return;
    }
    if (type->base != NULL) {
        print_name(out, type->base);
        ir_buffer_add_char(out, '.');
    }
    ir_buffer_add_string(out, type->name);
}

static ir_sil_type *new_handle(const ir_sil_module *module, const ir_type *type)
{
    ir_sil_type *handle = IR_NEW(&module->types->arena, ir_sil_type, 1);

    *handle = (ir_sil_type){type, module, ir_type_text(module->module, type), NULL};
    if (type->kind == IR_TYPE_NAMED || type->kind == IR_TYPE_BUILTIN) {
        ir_buffer name = {0};

        print_name(&name, type);
        handle->name = ir_view_keep_text(module, &name);
    } else if (type->kind == IR_TYPE_MODIFIED) {
        handle->name = type->name;
    }
    return handle;
}

static const ir_sil_type *handle_of(const ir_sil_module *module, const ir_type *type)
{
    ir_view_types *types = module->types;

    if (type == NULL)
        return NULL;
    pthread_mutex_lock(&types->lock);
    uint64_t *slot = ir_map_slot(&types->handles, ir_map_key(type));

    if (*slot == 0)
        *slot = ir_map_key(new_handle(module, type));
    const ir_sil_type *handle = ir_map_pointer(*slot);

    pthread_mutex_unlock(&types->lock);
    return handle;
}

const ir_sil_type *ir_view_type(const ir_sil_module *module, const ir_type *type)
{
    return handle_of(module, ir_type_canonical(module->module, type));
}

const char *ir_view_convention(ir_param param)
{
    static const char *const names[] = {
        [IR_UNOWNED] = "unowned",
        [IR_OWNED] = "owned",
        [IR_GUARANTEED] = "guaranteed",
        [IR_IN] = "in",
        [IR_IN_GUARANTEED] = "in_guaranteed",
        [IR_INOUT] = "inout",
        [IR_INOUT_ALIASABLE] = "inout_aliasable",
        [IR_OUT] = "out",
    };

    return param.type == NULL ? NULL : names[param.convention];
}

const char *ir_sil_type_text(const ir_sil_type *type)
{
    return type == NULL ? NULL : type->text;
}

const char *ir_sil_type_name(const ir_sil_type *type)
{
    return type == NULL ? NULL : type->name;
}

const char *ir_sil_type_kind(const ir_sil_type *type)
{
    static const char *const named[] = {
        [IR_LAYOUT_UNKNOWN] = "named", [IR_LAYOUT_TUPLE] = "named", [IR_LAYOUT_STRUCT] = "struct",
        [IR_LAYOUT_ENUM] = "enum",     [IR_LAYOUT_CLASS] = "class",
    };

    if (type == NULL)
        return NULL;
    switch (type->type->kind) {
    case IR_TYPE_NAMED:
        return named[ir_type_layout(type->module->module, type->type)->kind];
    case IR_TYPE_BUILTIN:
        return "builtin";
    case IR_TYPE_TUPLE:
        return "tuple";
    case IR_TYPE_ADDRESS:
        return "address";
    case IR_TYPE_METATYPE:
        return "metatype";
    case IR_TYPE_BOX:
        return "box";
    case IR_TYPE_SIL_FUNCTION:
        return "function";
    case IR_TYPE_EXISTENTIAL:
        return "existential";
    case IR_TYPE_MODIFIED:
        return "modified";
    default:
        return "other";
    }
}

static const ir_signature *signature_of(const ir_sil_type *type)
{
    return type != NULL && type->type->kind == IR_TYPE_SIL_FUNCTION ? type->type->signature : NULL;
}

static ir_param argument_of(const ir_sil_type *type, size_t index)
{
    const ir_signature *signature = signature_of(type);

    return signature == NULL || index > UINT32_MAX
               ? (ir_param){0}
               : ir_signature_argument(signature, (uint32_t)index);
}

static size_t count_arguments(const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_NAMED ? count_arguments(type->base) + type->count
                                                       : 0;
}

/* Those of the types around it come first. */
static const ir_type *generic_argument(const ir_type *type, size_t index)
{
    size_t outer = count_arguments(type->base);

    if (index < outer)
        return generic_argument(type->base, index);
    return index - outer < type->count ? type->elements[index - outer] : NULL;
}

static const ir_type *element_of(const ir_sil_type *handle, size_t index)
{
    const ir_type *type = handle->type;

    switch (type->kind) {
    case IR_TYPE_ADDRESS:
    case IR_TYPE_METATYPE:
    case IR_TYPE_MODIFIED:
        return index == 0 ? type->base : NULL;
    case IR_TYPE_SIL_FUNCTION:
        return ir_param_value_type(handle->module->module, argument_of(handle, index));
    case IR_TYPE_NAMED:
        return generic_argument(type, index);
    case IR_TYPE_BUILTIN:
    case IR_TYPE_TUPLE:
    case IR_TYPE_BOX:
    case IR_TYPE_EXISTENTIAL:
        return index < type->count ? type->elements[index] : NULL;
    default:
        return NULL;
    }
}

const ir_sil_type *ir_sil_type_element(const ir_sil_type *type, size_t index)
{
    if (type == NULL)
        return NULL;
    /* Taken as a type by itself, the `P` of `any P` would mean `any P` again. */
    if (type->type->kind == IR_TYPE_EXISTENTIAL)
        return handle_of(type->module, element_of(type, index));
    return ir_view_type(type->module, element_of(type, index));
}

const char *ir_sil_type_convention(const ir_sil_type *type, size_t index)
{
    return ir_view_convention(argument_of(type, index));
}

const ir_sil_type *ir_sil_type_result(const ir_sil_type *type)
{
    const ir_signature *signature = signature_of(type);

    if (signature == NULL)
        return NULL;
    return ir_view_type(type->module, ir_signature_result_type(type->module->module, signature));
}
