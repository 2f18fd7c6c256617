/* Specialising the code that uses an opened existential, for each type that it may hold.
 *
 * The region of an opening runs from it to the last uses of the opened type. A test of what the
 * existential holds chooses among copies of the region, which meet again at each of its exits. What
 * the region defines for later code becomes an argument there. Where that cannot be, as for an
 * address or a borrow, the region grows to take in the use. Stack slots move to the function's
 * entry, so that their scopes do not hold a region open. */
#include "analysis/dominance.h"
#include "analysis/ownership.h"
#include "analysis/uses.h"
#include "ir/types/generics.h"
#include "ir/types/layout.h"
#include "link/linker.h"

/* Openings within one another multiply. */
enum { MAX_COPIED_INSTRUCTIONS = 200000 };

/* The part of a block that is in the region, which is always its start. */
typedef struct part {
    bool is_in;
    ir_inst *stop;       /* the first instruction that is outside; NULL if none is */
    ir_block *rest;      /* where the copies meet, once the block is split at `stop` */
    ir_value_vec passed; /* the values that go on to `rest` */
} part;

typedef struct outer_use {
    ir_use use;
    const ir_block *exit;
} outer_use;

typedef struct region {
    ir_linker *linker;
    ir_func *func;
    ir_inst *opening;
    ir_block *head;
    const ir_type *opened;
    const ir_dominance *dominance;
    const ir_ownerships *ownerships;
    const ir_uses *uses;
    part *parts;     /* by block id */
    ir_map ordinals; /* by instruction: they rise along a block */
    ir_inst_vec pending;
    IR_VEC(outer_use) outer_uses;
    const ir_generics *generics; /* one parameter, which stands for the opened type */
    const ir_type *held;         /* the type that is being copied for */
    ir_arena arena;
} region;

static const ir_type *parameter_for_opened(void *context, const ir_type *type)
{
    const region *r = context;

    return type->kind == IR_TYPE_OPENED && type->name == r->opened->name
               ? r->generics->parameters[0]
               : type;
}

static const ir_type *made_generic(region *r, const ir_type *type)
{
    return ir_type_has_opened(type)
               ? ir_linker_replace_types(r->linker, type, parameter_for_opened, r)
               : type;
}

static const ir_type *specialised(void *context, const ir_type *type)
{
    region *r = context;
    const ir_type *generic = made_generic(r, type);

    return generic == type ? type
                           : ir_type_substitute(r->linker->module, generic, r->generics,
                                                (ir_type_list){&r->held, 1});
}

static bool is_type(const ir_field *field)
{
    return field->kind == IR_FIELD_TYPE || field->kind == IR_FIELD_SWIFT_TYPE ||
           field->kind == IR_FIELD_SUBSTITUTION;
}

static bool mentions_opened(region *r, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->field_count; i++)
        if (is_type(&inst->fields[i]) &&
            made_generic(r, inst->fields[i].type) != inst->fields[i].type)
            return true;
    return false;
}

/* Finding the region */

static uint64_t ordinal(const region *r, const ir_inst *inst)
{
    return ir_map_get(&r->ordinals, ir_map_key(inst), 0);
}

static bool is_inside(const region *r, const ir_inst *inst)
{
    const part *p = &r->parts[inst->block->id];

    return p->is_in && (p->stop == NULL || ordinal(r, inst) < ordinal(r, p->stop)) &&
           (inst->block != r->head || ordinal(r, inst) >= ordinal(r, r->opening));
}

static void enter(region *r, const ir_block *block)
{
    ir_predecessors ways = ir_cfg_predecessors(r->dominance->cfg, block);

    if (r->parts[block->id].is_in)
        return;
    r->parts[block->id] = (part){true, .stop = block->first};
    for (uint32_t i = 0; i < ways.count; i++)
        IR_VEC_PUSH(&r->pending, ways.items[i].block->last);
}

/* Takes in the pending instructions, and all that lies between the opening and them. */
static void grow(region *r)
{
    while (r->pending.count > 0) {
        const ir_inst *inst = IR_VEC_POP(&r->pending);

        if (!ir_block_dominates(r->dominance, r->head, inst->block) || is_inside(r, inst) ||
            (inst->block == r->head && ordinal(r, inst) < ordinal(r, r->opening)))
            continue;
        enter(r, inst->block);
        r->parts[inst->block->id].stop = inst->next;
        for (uint32_t i = 0; i < inst->edge_count; i++)
            if (ir_block_dominates(r->dominance, r->head, inst->edges[i].target) &&
                (inst->op != IR_OP_BR || inst->edges[i].target->argument_count > 0))
                enter(r, inst->edges[i].target);
    }
}

static bool is_movable_slot(region *r, const ir_inst *inst)
{
    return inst != NULL && inst->op == IR_OP_ALLOC_STACK && inst->results->type != NULL &&
           !ir_type_has_opened(made_generic(r, inst->results->type));
}

static bool can_be_passed(const region *r, const ir_value *value)
{
    const ir_type *type = value->type;

    if (type == NULL || ir_type_is_address(type) || ir_type_has_opened(type) ||
        type->kind == IR_TYPE_BOX ||
        (type->signature != NULL &&
         (type->signature->representation != IR_THICK || type->signature->is_noescape)) ||
        (value->inst != NULL && value->inst->op == IR_OP_BEGIN_APPLY))
        return false;
    return !r->func->is_ossa || r->ownerships->values[value->id].ownership == IR_OWNERSHIP_OWNED ||
           ir_type_is_trivial(r->linker->module, NULL, type) == IR_YES;
}

/* The block through whose exit every path to `block` leaves the region, or NULL. */
static const ir_block *exit_before(const region *r, const ir_block *block)
{
    while (block != NULL && !r->parts[block->id].is_in)
        block = ir_block_immediate_dominator(r->dominance, block);
    return block != NULL && r->parts[block->id].stop != NULL ? block : NULL;
}

static void follow_uses(region *r, const ir_value *value)
{
    ir_use_list uses = ir_uses_of(r->uses, value);
    bool is_slot = is_movable_slot(r, value->inst);

    for (uint32_t i = 0; i < uses.count; i++) {
        ir_inst *user = uses.items[i].inst;

        if (!ir_block_dominates(r->dominance, r->head, user->block) || is_inside(r, user) ||
            (is_slot && (user->op == IR_OP_DEALLOC_STACK || !ir_type_has_opened(value->type))))
            continue;
        const ir_block *exit = can_be_passed(r, value) ? exit_before(r, user->block) : NULL;

        if (exit == NULL)
            IR_VEC_PUSH(&r->pending, user);
        else
            IR_VEC_PUSH(&r->outer_uses, (outer_use){uses.items[i], exit});
    }
}

static ir_inst *first_inside(const region *r, const ir_block *block)
{
    return block == r->head ? r->opening : block->first;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is the name being declared. */
#define FOR_EACH_PART(block, r)                                          \
    for (ir_block **at = (r)->dominance->cfg->order.items,               \
                  **end = at + (r)->dominance->cfg->order.count, *block; \
         at < end; at++)                                                 \
        if ((r)->parts[(block = *at)->id].is_in)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The number of its instructions; 0 if the region cannot be copied. */
static uint32_t find_region(region *r)
{
    uint32_t size = 0;
    bool can_copy = true;

    IR_FOR_EACH_BLOCK (block, r->func)
        IR_FOR_EACH_INST (inst, block) {
            ir_map_put(&r->ordinals, ir_map_key(inst), ++size);
            if (mentions_opened(r, inst))
                IR_VEC_PUSH(&r->pending, inst);
        }
    r->parts[r->head->id] = (part){true, .stop = r->opening->next};
    size = 0;
    do {
        uint32_t earlier_size = size;

        grow(r);
        size = r->outer_uses.count = 0;
        FOR_EACH_PART(block, r)
        {
            for (uint32_t i = 0; i < block->argument_count && block != r->head; i++)
                follow_uses(r, block->arguments[i]);
            for (ir_inst *inst = first_inside(r, block); inst != r->parts[block->id].stop;
                 inst = inst->next, size++) {
                can_copy &= !ir_inst_exits_function(inst);
                for (uint32_t i = 0; i < inst->result_count; i++)
                    follow_uses(r, &inst->results[i]);
                for (uint32_t i = 0; i < inst->edge_count && inst->op != IR_OP_BR; i++)
                    can_copy &= r->parts[inst->edges[i].target->id].is_in &&
                                inst->edges[i].target != r->head;
            }
        }
        can_copy &= r->pending.count == 0 || size > earlier_size; /* or a use precedes its value */
    } while (can_copy && r->pending.count > 0);
    return can_copy ? size : 0;
}

/* Copying it */

/* Makes an alloc_stack that is in no block last as long as the function. */
static ir_value *allocate_at_entry(region *r, ir_inst *slot)
{
    ir_block_insert(r->func->first, r->func->first->first, slot);
    IR_FOR_EACH_BLOCK (block, r->func)
        if (block->last != NULL && ir_inst_exits_function(block->last)) {
            ir_builder b = ir_builder_before(block->last);

            ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot->results);
        }
    return slot->results;
}

static ir_value *new_slot(region *r, ir_builder *b, const ir_type *type)
{
    ir_inst *slot = ir_build_alloc_stack(b, type)->inst;

    ir_inst_remove(slot);
    return allocate_at_entry(r, slot);
}

static void split_at_exits(region *r)
{
    FOR_EACH_PART(block, r)
    if (r->parts[block->id].stop != NULL)
        r->parts[block->id].rest = ir_linker_split_block(block, r->parts[block->id].stop);
    for (uint32_t i = 0; i < r->outer_uses.count; i++) {
        outer_use outer = r->outer_uses.items[i];
        ir_operand *operand = &outer.use.inst->operands[outer.use.index];
        part *p = &r->parts[outer.exit->id];
        uint32_t index = 0;

        while (index < p->passed.count && p->passed.items[index] != operand->value)
            index++;
        if (index == p->passed.count) {
            IR_VEC_PUSH(&p->passed, operand->value);
            ir_build_argument(p->rest, operand->value->type);
        }
        operand->value = p->rest->arguments[index];
    }
}

/* A slot of the opened type stays, without its end, for each copy to make one of its own. */
static void move_slots(region *r)
{
    FOR_EACH_PART(block, r)
    for (ir_inst *inst = first_inside(r, block), *next; inst != NULL; inst = next) {
        if (is_movable_slot(r, inst)) {
            ir_use_list uses = ir_uses_of(r->uses, inst->results);

            for (uint32_t i = 0; i < uses.count; i++)
                if (uses.items[i].inst->op == IR_OP_DEALLOC_STACK)
                    ir_inst_remove(uses.items[i].inst);
        }
        next = inst->next;
        if (is_movable_slot(r, inst) && !ir_type_has_opened(inst->results->type)) {
            ir_inst_remove(inst);
            allocate_at_entry(r, inst);
        }
    }
}

static void copy_instruction(region *r, ir_cloner *cloner, ir_builder *b, const ir_inst *inst,
                             ir_map *originals)
{
    ir_inst *copy = ir_clone_inst(cloner, b, inst);

    for (uint32_t i = 0; i < inst->field_count; i++)
        if (is_type(&inst->fields[i]) && inst->fields[i].kind != IR_FIELD_TYPE &&
            ir_type_has_opened(inst->fields[i].type))
            copy->fields[i].type =
                ir_type_substitute_formal(r->linker->module, made_generic(r, inst->fields[i].type),
                                          r->generics, (ir_type_list){&r->held, 1});
    if (ir_map_has(originals, ir_map_key(inst)))
        ir_map_put_pointer(originals, copy, ir_map_get_pointer(originals, inst));
    if (is_movable_slot(r, inst)) {
        ir_inst_remove(copy);
        allocate_at_entry(r, copy);
    }
}

/* Copies the region to `start`, with `content` for the result of the opening. */
static void copy_region(region *r, ir_builder start, ir_value *content, bool owns_content,
                        ir_map *originals)
{
    ir_cloner cloner = ir_cloner_new(r->func, r->func);
    ir_block *last = start.block;

    cloner.map_type = specialised;
    cloner.context = r;
    cloner.values[r->opening->results->id] = content;
    FOR_EACH_PART(block, r)
    if (block != r->head)
        last = ir_clone_block(&cloner, block, last);
    FOR_EACH_PART(block, r)
    {
        const part *p = &r->parts[block->id];
        ir_builder b = start;
        ir_value **passed = IR_NEW(&r->arena, ir_value *, p->passed.count);

        if (block != r->head)
            b.block = cloner.blocks[block->id];
        for (const ir_inst *inst = block == r->head ? r->opening->next : block->first; inst != NULL;
             inst = inst->next) {
            if (owns_content && inst->op == IR_OP_BR &&
                cloner.blocks[inst->edges->target->id] == NULL)
                ir_build_destroy_addr(&b, content);
            copy_instruction(r, &cloner, &b, inst, originals);
        }
        if (p->rest == NULL)
            continue;
        for (uint32_t i = 0; i < p->passed.count; i++)
            passed[i] = ir_clone_value(&cloner, p->passed.items[i]);
        if (owns_content)
            ir_build_destroy_addr(&b, content);
        ir_build_br(&b, p->rest, (ir_values){passed, p->passed.count});
    }
    ir_cloner_free(&cloner);
}

/* The content of a box is copied out of it. One that is to change goes into a new box, so that no
 * box changes once it may be shared. */
static void copy_for_boxes(region *r, ir_builder *b, ir_type_list held, ir_map *originals)
{
    ir_value *existential = ir_inst_operand(r->opening, 0);
    const ir_field *access = ir_inst_field(r->opening, IR_FIELD_WORD);
    bool mutates = access != NULL && strcmp(access->name, "mutable_access") == 0;
    bool is_error = r->opening->op == IR_OP_OPEN_EXISTENTIAL_BOX;

    if (is_error) {
        ir_value *error = ir_build_copy(b, existential);

        ir_build_store(b, error, existential = new_slot(r, b, error->type));
    }
    for (uint32_t i = 0; i < held.count; i++) {
        ir_value *slot = new_slot(r, b, held.items[i]), *content = slot;
        ir_block *other =
            ir_linker_try_cast(b, existential, slot,
                               mutates || is_error ? "take_on_success" : "copy_on_success", true);

        if (mutates)
            ir_linker_initialize(b, slot, content = ir_linker_box(b, existential, held.items[i]),
                                 true);
        r->held = held.items[i];
        copy_region(r, *b, content, !mutates, originals);
        b->block = other;
    }
}

static void copy_for_values(region *r, ir_builder *b, ir_type_list held, ir_map *originals)
{
    ir_value *existential = ir_inst_operand(r->opening, 0);
    ir_ownership ownership =
        r->func->is_ossa ? r->ownerships->values[existential->id].ownership : IR_OWNERSHIP_NONE;

    for (uint32_t i = 0; i < held.count; i++) {
        ir_value *content = existential;
        ir_block *other = ir_linker_test_exact(b, &content, held.items[i]);

        existential = other->arguments[0];
        content->ownership = existential->ownership = (uint8_t)ownership;
        r->held = content->type->kind == IR_TYPE_METATYPE ? content->type->base : content->type;
        copy_region(r, *b, content, false, originals);
        b->block = other;
    }
}

static void replace_region(region *r, ir_type_list held, ir_map *originals)
{
    ir_builder b = ir_builder_at_end(ir_func_add_block(r->func, r->head));
    ir_block *tests = b.block;

    split_at_exits(r);
    move_slots(r);
    b.origin = r->opening;
    (ir_type_is_address(r->opening->results->type) ? copy_for_boxes : copy_for_values)(r, &b, held,
                                                                                       originals);
    ir_linker_trap(&b, "the type of this existential is not in the file");
    ir_block_remove(ir_linker_split_block(r->head, r->opening));
    FOR_EACH_PART(block, r)
    {
        IR_VEC_FREE(&r->parts[block->id].passed);
        if (block != r->head)
            ir_block_remove(block);
    }
    b.block = r->head;
    ir_build_br(&b, tests, IR_NO_VALUES);
}

static bool lower_opening(ir_linker *linker, ir_inst *opening, ir_map *originals)
{
    const ir_type *opened = ir_type_object(opening->results->type);
    const ir_type *existential = ir_type_object(ir_inst_operand(opening, 0)->type);

    if (opening->op == IR_OP_OPEN_EXISTENTIAL_METATYPE && opened != NULL)
        opened = opened->base;
    if (opened == NULL || opened->kind != IR_TYPE_OPENED || opening->next == NULL ||
        !ir_linker_is_existential(existential) || !ir_linker_knows_held_types(linker))
        return false;
    ir_clause parameter = {IR_CLAUSE_PARAMETER,
                           .subject =
                               ir_type_named(linker->module, NULL, "τ_opened", (ir_type_list){0})};
    region r = {linker,  opening->block->func,
                opening, opening->block,
                opened,  .generics = ir_generics_intern(linker->module->types, &parameter, 1)};
    const ir_cfg *cfg = ir_cfg_new(r.func, &r.arena);
    ir_type_list held = ir_linker_held_types(linker, existential, opening);

    r.dominance = ir_dominance_new(cfg, &r.arena);
    r.ownerships = r.func->is_ossa ? ir_ownerships_new(cfg, &r.arena) : NULL;
    r.uses = ir_uses_new(r.func, &r.arena);
    r.parts = IR_NEW(&r.arena, part, r.func->block_count);
    uint64_t size = (uint64_t)find_region(&r) * held.count;
    bool can_copy = size > 0 && size <= MAX_COPIED_INSTRUCTIONS;

    if (can_copy)
        replace_region(&r, held, originals);
    ir_map_free(&r.ordinals);
    IR_VEC_FREE(&r.pending);
    IR_VEC_FREE(&r.outer_uses);
    ir_arena_free(&r.arena);
    return can_copy;
}

static bool is_opening(const ir_inst *inst)
{
    return inst->op == IR_OP_OPEN_EXISTENTIAL_ADDR || inst->op == IR_OP_OPEN_EXISTENTIAL_REF ||
           inst->op == IR_OP_OPEN_EXISTENTIAL_BOX || inst->op == IR_OP_OPEN_EXISTENTIAL_METATYPE;
}

/* The last goes first, so that no opening is copied. */
bool ir_linker_lower_openings(ir_linker *linker, ir_func *func, ir_map *originals)
{
    ir_arena arena = {0};
    ir_inst_vec openings = {0};
    bool has_any = false, has_changed = false;

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            has_any |= is_opening(inst);
    if (!has_any)
        return false;
    ir_linker_remove_unreachable(func);
    const ir_cfg *cfg = ir_cfg_new(func, &arena);

    for (uint32_t i = 0; i < cfg->order.count; i++)
        IR_FOR_EACH_INST (inst, cfg->order.items[i])
            if (is_opening(inst))
                IR_VEC_PUSH(&openings, inst);
    while (openings.count > 0)
        has_changed |= lower_opening(linker, IR_VEC_POP(&openings), originals);
    IR_VEC_FREE(&openings);
    ir_arena_free(&arena);
    return has_changed;
}
