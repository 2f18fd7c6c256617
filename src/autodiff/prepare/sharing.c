/* Aliasing between @noDerivative values and active objects, which a deep copy cannot remove. */
#include "autodiff/prepare/sharing.h"

#include "autodiff/prepare/closure.h"
#include "autodiff/prepare/deep_copy.h"

typedef IR_VEC(const ir_type *) type_vec;

/* The types that a value reaches through references, by their kind. */
typedef struct shared_types {
    type_vec classes, existentials, functions;
    type_vec contents;  /* of arrays and boxes */
    ir_bitset closures; /* indices of the kinds of closure that were followed */
    bool has_pointers;
    bool has_holders; /* existentials that are copied, but may hold what is not */
} shared_types;

typedef enum walk_kind { WALK_PLAIN, WALK_INTO_CLOSURES, WALK_INTO_EXISTENTIALS } walk_kind;

typedef struct type_walk {
    ir_autodiff *d;
    shared_types *found;
    walk_kind kind;
    type_vec pending[2]; /* by whether a reference leads there */
    ir_map seen[2];
} type_walk;

static void visit(type_walk *walk, const ir_type *type, bool is_shared)
{
    /* A generic type can refer to ever larger ones. */
    if (type != NULL && walk->seen[is_shared].count <= IR_MAX_LEAVES &&
        (*ir_map_slot(&walk->seen[is_shared], ir_map_key(type)))++ == 0)
        IR_VEC_PUSH(&walk->pending[is_shared], type);
}

static void visit_subclasses(type_walk *walk, const ir_type *type)
{
    const ir_items *file = &walk->d->module->file;

    for (uint32_t i = 0; i < file->vtables.count; i++) {
        const ir_type *other = ir_type_canonical(walk->d->module, file->vtables.items[i]->type);

        if (ir_type_layout(walk->d->module, other)->superclass == type)
            visit(walk, other, true);
    }
}

static void visit_captures(type_walk *walk, const ir_type *function)
{
    for (uint32_t i = 0; i < walk->d->closure_kinds.count; i++) {
        ir_closure_kind kind = walk->d->closure_kinds.items[i];
        const ir_signature *signature = kind.function->type->signature;

        if (function->kind == IR_TYPE_SIL_FUNCTION && !ir_closure_can_be(kind, function->signature))
            continue;
        ir_bitset_add(&walk->found->closures, i);
        for (uint32_t k = 1; k <= kind.capture_count; k++)
            visit(walk, signature->params[signature->param_count - k].type, true);
    }
}

static const shared_types *find_shared_types(ir_autodiff *d, const ir_type *type, walk_kind kind);

static bool has_any(const shared_types *shared)
{
    return shared->has_pointers || shared->has_holders ||
           shared->classes.count + shared->existentials.count + shared->functions.count > 0;
}

/* That an existential may hold an object says too little of this one for an error. */
static void expand_existential(type_walk *walk, const ir_type *type, bool is_shared)
{
    ir_type_list held;

    if (is_shared || !ir_existential_is_copied(walk->d, type, &held)) {
        IR_VEC_PUSH(&walk->found->existentials, type);
    } else if (walk->kind != WALK_INTO_EXISTENTIALS) {
        walk->found->has_holders |=
            has_any(find_shared_types(walk->d, type, WALK_INTO_EXISTENTIALS));
    } else {
        for (uint32_t i = 0; i < held.count; i++)
            visit(walk, held.items[i], false);
    }
}

static void expand(type_walk *walk, const ir_type *type, bool is_shared)
{
    const ir_layout *layout = ir_type_layout(walk->d->module, type);
    const ir_type *content = ir_type_array_element(type);

    for (uint32_t i = 0; ir_type_points_into_storage(type) && i < type->count; i++) {
        walk->found->has_pointers = true;
        IR_VEC_PUSH(&walk->found->contents, type->elements[i]);
        visit(walk, type->elements[i], true);
    }
    content = content != NULL ? content : ir_type_box_content(type);
    if (content != NULL) {
        if (is_shared)
            IR_VEC_PUSH(&walk->found->contents, content);
        visit(walk, content, is_shared);
        return;
    }
    if (type->kind == IR_TYPE_SIL_FUNCTION || type->kind == IR_TYPE_FUNCTION) {
        IR_VEC_PUSH(&walk->found->functions, type);
        if (walk->kind == WALK_INTO_CLOSURES)
            visit_captures(walk, type);
    } else if (type->kind == IR_TYPE_EXISTENTIAL) {
        expand_existential(walk, type, is_shared);
    } else if (layout->kind == IR_LAYOUT_CLASS) {
        is_shared = true;
        if (!layout->is_from_prelude)
            IR_VEC_PUSH(&walk->found->classes, type);
        visit(walk, layout->superclass, true);
        visit_subclasses(walk, type);
    }
    for (uint32_t i = 0; i < layout->count; i++)
        visit(walk, layout->parts[i].type, is_shared && !layout->parts[i].is_no_derivative);
}

static void keep(ir_autodiff *d, type_vec *types)
{
    type_vec kept = *types;

    kept.items = ir_arena_copy(&d->arena, types->items, types->count * sizeof(*types->items));
    IR_VEC_FREE(types);
    *types = kept;
}

static const shared_types *find_shared_types(ir_autodiff *d, const ir_type *type, walk_kind kind)
{
    type_walk walk = {.d = d, .found = IR_NEW(&d->arena, shared_types, 1), .kind = kind};

    if (kind == WALK_INTO_CLOSURES)
        walk.found->closures = ir_bitset_new(&d->arena, d->closure_kinds.count);
    visit(&walk, type, false);
    while (walk.pending[false].count + walk.pending[true].count > 0) {
        bool is_shared = walk.pending[true].count > 0;
        expand(&walk, IR_VEC_POP(&walk.pending[is_shared]), is_shared);
    }
    for (size_t i = 0; i < IR_COUNT_OF(walk.seen); i++) {
        IR_VEC_FREE(&walk.pending[i]);
        ir_map_free(&walk.seen[i]);
    }
    keep(d, &walk.found->classes);
    keep(d, &walk.found->existentials);
    keep(d, &walk.found->functions);
    keep(d, &walk.found->contents);
    return walk.found;
}

/* Closures are left out, since more kinds of them may still turn up. */
static const shared_types *shared_types_of(ir_autodiff *d, const ir_type *type)
{
    if (!ir_map_has(&d->shared_types, ir_map_key(type)))
        ir_map_put_pointer(&d->shared_types, type, find_shared_types(d, type, WALK_PLAIN));
    return ir_map_get_pointer(&d->shared_types, type);
}

bool ir_type_shares(ir_autodiff *d, const ir_type *type)
{
    return type != NULL && has_any(shared_types_of(d, ir_type_object(type)));
}

/* What is noted of one function: a constant, or a function that it refers to. */
typedef struct note {
    const ir_func *callee;
    const ir_type *type;
    ir_span span;
    bool is_explicit;
    const struct note *next;
} note;

static void add_note(ir_autodiff *d, const ir_func *func, note added)
{
    added.next = ir_map_get_pointer(&d->sharing_notes, func);
    ir_map_put_pointer(&d->sharing_notes, func, ir_arena_copy(&d->arena, &added, sizeof(added)));
}

void ir_sharing_note(ir_autodiff *d, const ir_inst *inst, const ir_type *type, bool is_explicit)
{
    if (!ir_type_shares(d, type))
        return;
    d->has_shared_constants = true;
    add_note(d, inst->block->func,
             (note){.type = ir_type_object(type),
                    .span = ir_autodiff_span(d, inst),
                    .is_explicit = is_explicit});
}

void ir_sharing_note_callees(ir_autodiff *d, const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func) {
        IR_FOR_EACH_INST (inst, block) {
            if (inst->op == IR_OP_FUNCTION_REF)
                add_note(d, func, (note){.callee = ir_link_reference(d->linker, inst)});
        }
    }
}

typedef enum leak { LEAK_NONE, LEAK_POSSIBLE, LEAK_FOUND } leak;

static bool has_type(type_vec types, const void *type)
{
    for (uint32_t i = 0; i < types.count; i++) {
        if (types.items[i] == type)
            return true;
    }
    return false;
}

static bool is_or_inherits(ir_autodiff *d, const ir_type *type, type_vec classes)
{
    for (unsigned depth = 0; type != NULL && depth < IR_MAX_SHAPE_DEPTH; depth++) {
        if (has_type(classes, type))
            return true;
        type = ir_type_layout(d->module, type)->superclass;
    }
    return false;
}

static bool may_be_held(ir_autodiff *d, const ir_type *content, type_vec existentials)
{
    for (uint32_t i = 0; i < existentials.count; i++) {
        const ir_type *any = existentials.items[i];

        if (any->count > 0 && any->elements[0]->name != NULL &&
            ir_type_conforms(d->module, NULL, content, any->elements[0]->name) != IR_NO)
            return true;
    }
    return false;
}

static bool was_followed(ir_autodiff *d, const shared_types *shared, const void *family)
{
    for (uint32_t i = 0; i < d->closure_kinds.count; i++) {
        if (ir_bitset_has(&shared->closures, i) &&
            ir_closure_family(d, d->closure_kinds.items[i].function) == family)
            return true;
    }
    return false;
}

/* All arrays of one type count as active together, so an active one proves little. */
static leak leak_through(const ir_activity *a, const shared_types *shared, ir_storage storage)
{
    if (storage.kind == IR_STORAGE_FIELD && is_or_inherits(a->d, storage.owner, shared->classes))
        return LEAK_FOUND;
    if (storage.kind == IR_STORAGE_EXISTENTIAL &&
        may_be_held(a->d, storage.content, shared->existentials))
        return LEAK_FOUND;
    if ((shared->existentials.count > 0 || shared->has_holders) &&
        ir_bitset_has(&a->varied_nodes, IR_NODE_EXISTENTIALS))
        return LEAK_POSSIBLE;
    return (storage.kind == IR_STORAGE_TAIL || storage.kind == IR_STORAGE_BOX) &&
                   has_type(shared->contents, storage.content)
               ? LEAK_POSSIBLE
               : LEAK_NONE;
}

typedef IR_VEC(const ir_region *) region_vec;

static region_vec active_regions(const ir_activity *a)
{
    region_vec regions = {0};
    ir_map seen = {0};

    for (uint32_t i = 0; i < a->subjects.count; i++) {
        const ir_linear_program *program = a->subjects.items[i]->program;

        for (const ir_var *var = program->vars; var < program->vars + program->var_count; var++) {
            if (var->root != NULL && ir_bitset_has(&a->varied_nodes, var->node) &&
                ir_bitset_has(&a->useful_nodes, var->node) &&
                (*ir_map_slot(&seen, ir_map_key(var->root->region)))++ == 0)
                IR_VEC_PUSH(&regions, var->root->region);
        }
    }
    ir_map_free(&seen);
    return regions;
}

/* A property often holds a plain function, while another closure of its type captures what varies.
 * So what is found through a closure is certain only for withoutDerivative(at:). */
static leak worst_leak(const ir_activity *a, const note *constant, region_vec regions)
{
    const shared_types *direct = shared_types_of(a->d, constant->type);
    const shared_types *captured =
        direct->functions.count == 0 ? NULL
                                     : find_shared_types(a->d, constant->type, WALK_INTO_CLOSURES);
    leak worst = LEAK_NONE;

    for (uint32_t i = 0; i < regions.count && worst != LEAK_FOUND; i++) {
        ir_storage storage = regions.items[i]->storage;
        leak found = leak_through(a, direct, storage);

        if (found != LEAK_FOUND && captured != NULL &&
            (leak_through(a, captured, storage) != LEAK_NONE ||
             (storage.kind == IR_STORAGE_CAPTURE && was_followed(a->d, captured, storage.owner))))
            found = constant->is_explicit ? LEAK_FOUND : LEAK_POSSIBLE;
        worst = found > worst ? found : worst;
    }
    return worst;
}

static bool check_constant(const ir_activity *a, const note *constant, region_vec regions)
{
    ir_autodiff *d = a->d;
    leak worst = worst_leak(a, constant, regions);

    if (worst == LEAK_FOUND)
        ir_diag_error(
            d->diags, constant->span, "shared-constant",
            "this '%s' cannot be made constant: it refers to an object, an existential or "
            "a closure that varies; apply withoutDerivative(at:) to the numbers instead",
            ir_type_text(d->module, constant->type));
    else if (worst == LEAK_POSSIBLE && (*ir_map_slot(&d->warned, ir_map_key(constant)))++ == 0)
        ir_diag_warning(d->diags, constant->span, "shared-constant",
                        "this '%s' refers to an object, an existential or a closure; if what that "
                        "holds varies, derivatives still flow through it",
                        ir_type_text(d->module, constant->type));
    return worst != LEAK_FOUND;
}

bool ir_sharing_check(const ir_activity *activity)
{
    if (!activity->d->has_shared_constants)
        return true;
    region_vec regions = active_regions(activity);
    IR_VEC(const ir_func *) pending = {0};
    ir_map seen = {0};
    bool is_fine = true;

    for (uint32_t i = 0; i < activity->subjects.count; i++)
        IR_VEC_PUSH(&pending, activity->subjects.items[i]->program->func);
    while (pending.count > 0) {
        const ir_func *func = IR_VEC_POP(&pending);

        if ((*ir_map_slot(&seen, ir_map_key(func)))++ > 0)
            continue;
        for (const note *at = ir_map_get_pointer(&activity->d->sharing_notes, func); at != NULL;
             at = at->next) {
            if (at->type != NULL)
                is_fine &= check_constant(activity, at, regions);
            else
                IR_VEC_PUSH(&pending, at->callee);
        }
    }
    IR_VEC_FREE(&regions);
    IR_VEC_FREE(&pending);
    ir_map_free(&seen);
    return is_fine;
}
