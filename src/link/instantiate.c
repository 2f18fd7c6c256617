/* Monomorphisation: cloning a definition's body for concrete generic arguments. */
#include "analysis/uses.h"
#include "ir/clone.h"
#include "ir/infer.h"
#include "ir/types/derivative.h"
#include "ir/types/layout.h"
#include "link/linker.h"
#include "mangle/names.h"

typedef struct copier {
    ir_linker *linker;
    ir_module *module;
    const ir_generics *generics;
    ir_type_list arguments;
    ir_func *func;
    const ir_uses *uses; /* of the copy as it was cloned */
    ir_map types;        /* the copies of types */
    ir_map replacements; /* of the results of removed instructions */
    ir_value *self;      /* the metatype of dynamic Self, once it is needed */
    ir_map self_users;   /* from a cast to Self, or a call that is generic in it, to its original */
    bool has_new_types;  /* of what existentials hold, or that were under @moveOnly */
    ir_arena arena;
} copier;

static const ir_type *concrete_type(void *context, const ir_type *type)
{
    copier *c = context;
    const ir_type *copy = ir_map_get_pointer(&c->types, type);

    if (copy == NULL) {
        copy = c->arguments.count == 0
                   ? type
                   : ir_type_substitute(c->module, type, c->generics, c->arguments);
        copy = ir_linker_bind_self(c->linker, ir_type_canonical(c->module, copy), NULL);
        if (ir_link_allows_copies(c->linker))
            copy = ir_linker_without_move_only(c->linker, copy);
        ir_map_put_pointer(&c->types, type, copy);
    }
    return copy;
}

/* What could not be inferred from generic types may follow from the concrete ones. */
static void infer_missing_types(copier *c)
{
    IR_FOR_EACH_BLOCK (block, c->func)
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; i < inst->result_count; i++)
                if (inst->results[i].type == NULL)
                    inst->results[i].type =
                        ir_type_canonical(c->module, ir_infer_result(c->func, inst, i));
}

static void replace(copier *c, ir_inst *inst, ir_value *value)
{
    if (inst->result_count > 0)
        ir_map_put_pointer(&c->replacements, &inst->results[0], value);
    ir_inst_remove(inst);
}

static void apply_replacements(copier *c)
{
    if (c->replacements.count == 0)
        return;
    IR_FOR_EACH_BLOCK (block, c->func)
        IR_FOR_EACH_INST (inst, block)
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                ir_value *value;

                while ((value = ir_map_get_pointer(&c->replacements, ir_inst_operand(inst, i))))
                    inst->operands[i].value = value;
            }
}

/* Generic arguments and the like are Swift types, which must not be lowered as they land. */
static const ir_type *formal_type(copier *c, const ir_type *type)
{
    return c->arguments.count == 0
               ? ir_type_canonical(c->module, type)
               : ir_type_substitute_formal(c->module, type, c->generics, c->arguments);
}

static bool holds_self(copier *c, const ir_type *type)
{
    type = formal_type(c, type);
    return ir_linker_bind_self(c->linker, type, NULL) != type;
}

static bool find_self(copier *c, const ir_inst *user)
{
    if (c->self == NULL)
        c->self = ir_linker_self_metatype(c->linker, c->func);
    if (c->self == NULL)
        ir_diag_error(c->linker->diags, ir_inst_span(user), "dynamic-self",
                      "this uses Self, but the function's last argument is not self");
    return c->self != NULL;
}

/* The copy's types no longer show dynamic Self, so this looks at the original's. */
static void notice_self(copier *c, const ir_inst *original, ir_inst *copy)
{
    const ir_type *last = NULL;
    bool is_generic_in_self = false;

    for (uint32_t i = 0; i < original->field_count; i++) {
        const ir_field *field = &original->fields[i];

        if (field->kind == IR_FIELD_TYPE || field->kind == IR_FIELD_SWIFT_TYPE)
            last = field->type;
        is_generic_in_self |= field->kind == IR_FIELD_SUBSTITUTION && holds_self(c, field->type);
    }
    if ((is_generic_in_self || (ir_op_is_checked_cast(copy->op) && holds_self(c, last))) &&
        find_self(c, copy))
        ir_map_put_pointer(&c->self_users, copy, original);
    else if (copy->op == IR_OP_METATYPE && holds_self(c, last) && find_self(c, copy) &&
             copy->results->type == c->self->type)
        replace(c, copy, c->self);
}

static void finish_types(copier *c, const ir_block *original, ir_block *block)
{
    ir_inst *copy = block->first;

    for (const ir_inst *inst = original->first; inst != NULL; inst = inst->next) {
        ir_inst *next = copy->next;

        for (uint32_t i = 0; i < inst->field_count && c->arguments.count > 0; i++)
            if (inst->fields[i].kind == IR_FIELD_SUBSTITUTION ||
                inst->fields[i].kind == IR_FIELD_SWIFT_TYPE)
                copy->fields[i].type =
                    ir_linker_bind_self(c->linker, formal_type(c, inst->fields[i].type), NULL);
        notice_self(c, inst, copy);
        copy = next;
    }
}

static bool is_trivial(copier *c, const ir_type *type)
{
    return ir_type_is_trivial(c->module, NULL, ir_type_object(type)) == IR_YES;
}

static void set_trivial_qualifier(copier *c, ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == IR_FIELD_FLAG)
            inst->fields[i].name = ir_module_intern(c->module, ir_flag_spelling(IR_FLAG_TRIVIAL));
}

/* What had to be copied, borrowed and destroyed while its type was generic may need none of it. */
static void suit_trivial_operand(copier *c, ir_inst *inst)
{
    ir_value *operand = ir_inst_operand(inst, 0);
    ir_builder b = ir_builder_before(inst);

    switch (inst->op) {
    case IR_OP_LOAD:
    case IR_OP_STORE:
        set_trivial_qualifier(c, inst);
        break;
    case IR_OP_LOAD_BORROW:
        replace(c, inst, ir_build_load(&b, operand));
        break;
    case IR_OP_STORE_BORROW:
        ir_build_store(&b, operand, ir_inst_operand(inst, 1));
        replace(c, inst, ir_inst_operand(inst, 1));
        break;
    case IR_OP_COPY_VALUE:
    case IR_OP_EXPLICIT_COPY_VALUE:
    case IR_OP_BEGIN_BORROW:
    case IR_OP_END_BORROW:
    case IR_OP_DESTROY_VALUE:
    case IR_OP_END_LIFETIME:
    case IR_OP_MOVE_VALUE:
        replace(c, inst, operand);
        break;
    default:
        break;
    }
}

static void suit_trivial_types(copier *c, ir_block *block)
{
    for (uint32_t i = 0; i < block->argument_count; i++)
        if (is_trivial(c, block->arguments[i]->type)) {
            block->arguments[i]->ownership = IR_OWNERSHIP_NONE;
            block->arguments[i]->attributes = 0;
        }
    for (ir_inst *inst = block->first, *next; inst != NULL; inst = next) {
        next = inst->next;
        if (inst->operand_count > 0 && is_trivial(c, ir_inst_operand(inst, 0)->type))
            suit_trivial_operand(c, inst);
    }
}

static bool have_same_arguments(const ir_signature *one, const ir_signature *other)
{
    uint32_t count = ir_signature_argument_count(one);

    if (count != ir_signature_argument_count(other) || one->yield_count != other->yield_count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (ir_convention_is_indirect(ir_signature_argument(one, i).convention) !=
            ir_convention_is_indirect(ir_signature_argument(other, i).convention))
            return false;
    return true;
}

static bool selects(copier *c, const ir_inst *inst, ir_flag flag, ir_indices indices)
{
    ir_indices written = ir_inst_indices(inst, flag, &c->arena);

    return written.count == indices.count && indices.count > 0 &&
           memcmp(written.items, indices.items, indices.count * sizeof(*indices.items)) == 0;
}

static const char *mask_of(copier *c, ir_indices indices, uint32_t length)
{
    char *mask = ir_arena_alloc(&c->arena, (size_t)length + 1);

    memset(mask, 'U', length);
    for (uint32_t i = 0; i < indices.count; i++)
        if (indices.items[i] < length)
            mask[indices.items[i]] = 'S';
    return mask;
}

/* A witness without a body is another module's. The prelude has those of Swift's library, which all
 * have one result, under their usual symbols. */
static ir_name external_derivative(copier *c, const ir_derivative_witness *witness, bool is_vjp)
{
    const ir_type *type = ir_type_canonical(c->module, witness->original_type);

    if (witness->has_body || type == NULL || type->signature == NULL || witness->results.count != 1)
        return NULL;
    char *symbol = ir_symbol_of_derivative(&(ir_symbol_derivative){
        .original = witness->original,
        .kind = is_vjp ? IR_SYMBOL_VJP : IR_SYMBOL_JVP,
        .parameters = mask_of(c, witness->parameters, type->signature->param_count),
        .results = mask_of(c, witness->results, 1),
    });
    ir_name name = symbol == NULL ? NULL : ir_module_intern(c->module, symbol);

    free(symbol);
    return name;
}

/* The symbol behind a differentiability_witness_function, or NULL if its witness is not filled. */
static ir_name derivative_name(copier *c, const ir_inst *inst)
{
    bool is_vjp = ir_inst_has_flag(inst, IR_FLAG_VJP);

    if (!is_vjp && !ir_inst_has_flag(inst, IR_FLAG_JVP))
        return NULL;
    for (uint32_t i = 0; i < c->module->file.derivative_witnesses.count; i++) {
        const ir_derivative_witness *witness = c->module->file.derivative_witnesses.items[i];
        ir_name filled = is_vjp ? witness->vjp : witness->jvp;

        if (witness->original == ir_inst_symbol(inst) &&
            selects(c, inst, IR_FLAG_PARAMETERS, witness->parameters) &&
            selects(c, inst, IR_FLAG_RESULTS, witness->results))
            return filled != NULL ? filled : external_derivative(c, witness, is_vjp);
    }
    return NULL;
}

static ir_func *resolve_function(copier *c, const ir_link_request *request)
{
    const ir_inst *reference = request->reference;
    ir_name name = reference->op == IR_OP_DIFFERENTIABILITY_WITNESS_FUNCTION
                       ? derivative_name(c, reference)
                       : ir_inst_symbol(reference);
    const ir_func *named = name == NULL ? NULL
                           : reference->op == IR_OP_PREV_DYNAMIC_FUNCTION_REF
                               ? ir_linker_replaced_definition(c->linker, name)
                               : ir_linker_definition(c->linker, name);
    const ir_func *definition = ir_linker_as_called(c->linker, named, name, c->func);
    ir_func *callee =
        definition == NULL ? NULL : ir_linker_reserve(c->linker, definition, request->arguments);

    if (callee == NULL || have_same_arguments(request->type->signature, callee->type->signature))
        return callee;
    ir_diag_warning(c->linker->diags, ir_inst_span(request->reference), "link-type",
                    "@%s is not linked: it is used as $%s", definition->name,
                    ir_type_text(c->module, request->type));
    ir_diag_note(c->linker->diags, ir_func_span(definition), "its definition has the type $%s",
                 ir_type_text(c->module, callee->type));
    return NULL;
}

/* The type of the request is NULL if the arguments do not suit the reference. */
static ir_link_request request_for(copier *c, const ir_inst *reference, ir_type_list arguments)
{
    const ir_type *type = reference->results[0].type;

    if (ir_linker_arity(type) != arguments.count)
        type = NULL;
    else if (arguments.count > 0)
        type = ir_type_canonical(c->module, ir_type_apply(c->module, type, arguments));
    return (ir_link_request){reference, arguments, ir_linker_plain_function(c->linker, type)};
}

static ir_func *resolve_request(copier *c, ir_link_request request)
{
    return request.type == NULL                        ? NULL
           : ir_inst_symbol(request.reference) != NULL ? resolve_function(c, &request)
           : request.reference->op == IR_OP_WITNESS_METHOD
               ? ir_linker_resolve_witness(c->linker, &request)
               : ir_linker_resolve_method(c->linker, &request);
}

static void append_operand(copier *c, ir_inst *call, ir_value *value)
{
    ir_operand *operands = IR_NEW(&c->func->arena, ir_operand, call->operand_count + 1);

    memcpy(operands, call->operands, call->operand_count * sizeof(*operands));
    operands[call->operand_count++].value = value;
    call->operands = operands;
    for (uint32_t i = 0; i < call->edge_count; i++)
        call->edges[i].first_argument++;
}

/* What to call in the place of `base`, the callee for the declaring class, when `call` is generic
 * in Self. The library's code treats a class and its subclasses alike. */
static ir_func *resolve_for_subclasses(copier *c, const ir_link_request *request, ir_inst *call,
                                       ir_func *base)
{
    const ir_inst *original = ir_map_get_pointer(&c->self_users, call);

    if (original == NULL || ir_link_origin(c->linker, base).is_from_prelude)
        return base;
    ir_type_list written = ir_inst_substitutions(original, &c->arena);
    ir_class_set set = ir_linker_classes_from(c->linker, c->self->type->base);
    ir_type_list classes = set.types;
    ir_link_branch *branches = IR_NEW(&c->arena, ir_link_branch, classes.count);
    const ir_type **arguments = IR_NEW(&c->arena, const ir_type *, written.count);
    uint32_t count = 0;

    branches[count++] = (ir_link_branch){classes.items[0], base};
    for (uint32_t i = 1; i < classes.count; i++) {
        for (uint32_t j = 0; j < written.count; j++)
            arguments[j] =
                ir_linker_bind_self(c->linker, formal_type(c, written.items[j]), classes.items[i]);
        ir_func *callee = resolve_request(
            c, request_for(c, request->reference, (ir_type_list){arguments, written.count}));

        if (callee != NULL && ir_linker_types_fit(c->linker, request->type, callee->type))
            branches[count++] = (ir_link_branch){classes.items[i], callee};
        else
            ir_linker_warn_of_self(c->linker, call, classes.items[i]);
    }
    if (!set.is_complete)
        ir_linker_warn_of_self(c->linker, call, NULL);
    append_operand(c, call, c->self);
    return ir_linker_selector(c->linker, request, c->self->type, branches, count);
}

/* A function_ref, made before `place`, to what `reference` means for these arguments; or NULL. */
static ir_value *resolve(copier *c, const ir_inst *reference, ir_type_list arguments,
                         ir_inst *place)
{
    ir_link_request request = request_for(c, reference, arguments);
    ir_func *callee = resolve_request(c, request);
    ir_builder b = ir_builder_before(place);

    if (callee == NULL)
        return NULL;
    b.origin = reference;
    return ir_build_function_ref(&b, resolve_for_subclasses(c, &request, place, callee));
}

static bool is_callee(ir_use use)
{
    ir_op op = use.inst->op;

    return use.index == 0 && (op == IR_OP_APPLY || op == IR_OP_TRY_APPLY ||
                              op == IR_OP_BEGIN_APPLY || op == IR_OP_PARTIAL_APPLY);
}

/* The call of a @yield_once_2 has one result more, which is only deallocated. */
static void drop_allocation(copier *c, ir_inst *call, const ir_signature *callee)
{
    if (call->op != IR_OP_BEGIN_APPLY || call->result_count != callee->yield_count + 2)
        return;
    ir_use_list uses = ir_uses_of(c->uses, &call->results[--call->result_count]);

    for (uint32_t i = 0; i < uses.count; i++)
        ir_inst_remove(uses.items[i].inst);
}

/* The type of a generic differentiability_witness_function is written only where it is called. */
static void take_type_from_call(copier *c, ir_value *callee)
{
    ir_use_list uses = ir_uses_of(c->uses, callee);

    for (uint32_t i = 0; i < uses.count && callee->type == NULL; i++)
        if (is_callee(uses.items[i]))
            callee->type = ir_inst_type(uses.items[i].inst);
}

/* Each call of a generic function has arguments of its own, and so gets a reference of its own. */
static void link_reference(copier *c, ir_inst *reference)
{
    take_type_from_call(c, &reference->results[0]);
    const ir_type *type = reference->results[0].type;

    if (type == NULL || type->signature == NULL)
        return;
    ir_use_list uses = ir_uses_of(c->uses, &reference->results[0]);
    ir_value *shared = resolve(c, reference, (ir_type_list){0}, reference);
    uint32_t linked = 0;

    for (uint32_t i = 0; i < uses.count; i++) {
        ir_inst *call = uses.items[i].inst;
        ir_value *callee = shared;

        if (!is_callee(uses.items[i]))
            continue;
        if (ir_linker_arity(type) > 0)
            callee = resolve(c, reference, ir_inst_substitutions(call, &c->arena), call);
        if (callee != NULL) {
            drop_allocation(c, call, callee->type->signature);
            ir_linker_set_callee(call, callee);
            linked++;
        }
    }
    if (shared != NULL || linked == uses.count)
        replace(c, reference, shared);
}

static bool is_reference(const ir_inst *inst)
{
    return inst->op == IR_OP_FUNCTION_REF || inst->op == IR_OP_WITNESS_METHOD ||
           inst->op == IR_OP_CLASS_METHOD || inst->op == IR_OP_SUPER_METHOD ||
           inst->op == IR_OP_PREV_DYNAMIC_FUNCTION_REF ||
           inst->op == IR_OP_DIFFERENTIABILITY_WITNESS_FUNCTION;
}

static void lower_literals(copier *c)
{
    IR_FOR_EACH_BLOCK (block, c->func)
        for (ir_inst *inst = block->first, *next; inst != NULL; inst = next) {
            ir_value *lowered = inst->op == IR_OP_KEYPATH
                                    ? ir_linker_lower_key_path(c->linker, inst)
                                    : ir_linker_lower_literal(c->linker, inst);

            next = inst->next;
            if (inst->op == IR_OP_ALLOC_REF &&
                !ir_span_is_in_prelude(c->module, ir_inst_span(inst)))
                ir_linker_complete_key_path(c->linker, inst);
            if (lowered != NULL)
                replace(c, inst, lowered);
        }
}

/* The back ends know the instructions of Swift 6.3, and each in one form. */
static void respell(ir_inst *inst)
{
    if (inst->op == IR_OP_UNCHECKED_INPLACE_ENUM_DATA_ADDR)
        inst->op = IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR;
    else if (inst->op == IR_OP_DEBUG_VALUE_ADDR)
        inst->op = IR_OP_DEBUG_VALUE;
    else if (inst->op == IR_OP_DYNAMIC_FUNCTION_REF)
        inst->op = IR_OP_FUNCTION_REF;
    else if (inst->op == IR_OP_END_FORMAL_SCOPE)
        ir_inst_remove(inst);
    else
        ir_build_name_last_case(inst);
}

static void rewrite(copier *c)
{
    IR_VEC(ir_inst *) references = {0}, self_casts = {0};

    IR_FOR_EACH_BLOCK (block, c->func)
        IR_FOR_EACH_INST (inst, block) {
            if (is_reference(inst))
                IR_VEC_PUSH(&references, inst);
            else if (ir_op_is_checked_cast(inst->op) &&
                     ir_map_has(&c->self_users, ir_map_key(inst)))
                IR_VEC_PUSH(&self_casts, inst);
        }
    for (uint32_t i = 0; i < references.count; i++)
        link_reference(c, references.items[i]);
    lower_literals(c);
    for (uint32_t i = 0; i < self_casts.count; i++) {
        ir_inst *cast = self_casts.items[i];
        ir_value *result = ir_linker_lower_self_cast(c->linker, cast, c->self);

        if (result != NULL)
            ir_map_put_pointer(&c->replacements, cast->results, result);
    }
    ir_linker_lower_casts(c->linker, c->func, &c->replacements);
    if ((c->arguments.count > 0 || c->has_new_types) && c->func->is_ossa)
        IR_FOR_EACH_BLOCK (block, c->func)
            suit_trivial_types(c, block);
    apply_replacements(c);
    IR_VEC_FREE(&self_casts);
    IR_VEC_FREE(&references);
}

bool ir_linker_copy_body(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                         ir_func *instance)
{
    if (ir_linker_write_describer(linker, definition, arguments, instance) ||
        ir_linker_write_reflector(linker, definition, arguments, instance))
        return true;
    copier c = {linker, linker->module, .arguments = arguments, .func = instance};
    ir_cloner cloner = ir_cloner_new(definition, instance);

    if (arguments.count > 0)
        c.generics = definition->type->generics;
    cloner.map_type = concrete_type;
    cloner.context = &c;
    ir_clone_body(&cloner, NULL);
    IR_FOR_EACH_BLOCK (block, definition)
        finish_types(&c, block, cloner.blocks[block->id]);
    ir_cloner_free(&cloner);
    IR_FOR_EACH_BLOCK (block, instance)
        IR_FOR_EACH_INST (inst, block)
            respell(inst);
    infer_missing_types(&c);
    apply_replacements(&c);
    uint32_t replaced = c.replacements.count;
    bool is_faithful = ir_linker_lower_noncopyable(linker, instance, &c.replacements);

    apply_replacements(&c);
    c.has_new_types = ir_linker_lower_openings(linker, instance, &c.self_users) ||
                      c.replacements.count > replaced;
    if (c.has_new_types)
        infer_missing_types(&c);
    ir_linker_pass_arrays_to_c(linker, instance, &c.arena);
    ir_linker_lower_pointers(linker, instance, &c.replacements, &c.arena);
    apply_replacements(&c);
    c.uses = ir_uses_new(instance, &c.arena);
    rewrite(&c);
    if (arguments.count > 0 && ir_span_is_in_prelude(c.module, ir_func_span(definition)))
        ir_linker_fold_static_tests(linker, instance);
    ir_linker_lower_assignments(linker, instance);
    ir_linker_lower_script_globals(linker, definition, instance);
    ir_map_free(&c.types);
    ir_map_free(&c.self_users);
    ir_map_free(&c.replacements);
    ir_arena_free(&c.arena);
    return is_faithful;
}
