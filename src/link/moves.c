/* Calling the deinits of noncopyable values where their lives end.
 *
 * Raw SIL copies such a value where Swift moves it, and destroys every variable at the end of its
 * scope. Those are left to consumed.c. This finds which of them hold the real value, and there
 * gives its deinit a copy. A value that only some paths consume ends before the others join them.
 */
#include "link/moves.h"

/* A run of facts, each of which says that a piece of a value is gone. A struct has the pieces of
 * its properties, and before them one for its own deinit. */
typedef struct place {
    ir_range facts;  /* empty for what is not followed */
    ir_range parent; /* of the enum whose payload this is */
    bool is_self;    /* an object in its initialiser, whose properties are the pieces */
} place;

/* A variable, argument or value that this function must end, if it does not pass it on. */
typedef struct owner {
    ir_value *value;
    const ir_type *type;
    ir_range facts;
} owner;

typedef struct checker {
    ir_linker *linker;
    ir_module *module;
    const ir_uses *uses;
    const ir_ownerships *ownerships;
    ir_dataflow flow;
    place *places;     /* by value id */
    ir_bitset is_root; /* by value id: it has facts of its own */
    IR_VEC(owner) owners;
    uint32_t fact_count;
    bool emits, has_failed;
    ir_arena arena;
} checker;

static void refuse(checker *c, const ir_inst *inst, const char *reason)
{
    if (!c->has_failed)
        ir_diag_error(c->linker->diags, ir_inst_span(inst), "value-deinit",
                      "cannot tell when the deinit of a noncopyable value runs: %s", reason);
    c->has_failed = true;
}

/* What a value is, points to or boxes. */
static const ir_type *content_of(const ir_value *value)
{
    const ir_type *boxed = ir_type_box_content(value->type);

    return boxed != NULL ? boxed : ir_type_object(value->type);
}

static bool has_pieces(checker *c, const ir_type *type)
{
    return ir_linker_runs_deinits(c->linker, type) &&
           ir_type_layout(c->module, type)->kind != IR_LAYOUT_ENUM;
}

static uint32_t count_facts(checker *c, const ir_type *type);

/* Where a part's facts begin; past the last part, how many there are. */
static uint32_t offset_of(checker *c, const ir_type *type, uint32_t part)
{
    const ir_layout *layout = ir_type_layout(c->module, type);
    uint32_t offset = 1;

    for (uint32_t i = 0; i < part && i < layout->count; i++)
        offset += count_facts(c, layout->parts[i].type);
    return offset;
}

static uint32_t count_facts(checker *c, const ir_type *type)
{
    return has_pieces(c, type) ? offset_of(c, type, UINT32_MAX) : 1;
}

static ir_range facts_of_part(checker *c, ir_range whole, const ir_type *type, uint32_t part)
{
    return (ir_range){whole.first + offset_of(c, type, part),
                      whole.first + offset_of(c, type, part + 1)};
}

static bool is_followed(place p)
{
    return p.facts.end > p.facts.first;
}

static bool is_mark(const ir_inst *inst)
{
    return inst->op == IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE;
}

static bool is_projection(const ir_inst *inst)
{
    return inst->op == IR_OP_STRUCT_ELEMENT_ADDR || inst->op == IR_OP_TUPLE_ELEMENT_ADDR ||
           inst->op == IR_OP_STRUCT_EXTRACT || inst->op == IR_OP_TUPLE_EXTRACT;
}

static bool is_moved_from(checker *c, const ir_value *address)
{
    ir_use_list uses = ir_uses_of(c->uses, address);

    for (uint32_t i = 0; i < uses.count; i++) {
        const ir_inst *user = uses.items[i].inst;

        if (is_mark(user) || is_projection(user) || user->op == IR_OP_BEGIN_ACCESS
                ? (!is_projection(user) ||
                   ir_linker_runs_deinits(c->linker, content_of(user->results))) &&
                      is_moved_from(c, user->results)
                : user->op == IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR ||
                      (user->op == IR_OP_COPY_ADDR && uses.items[i].index == 0) ||
                      (user->op != IR_OP_DESTROY_ADDR &&
                       ir_use_of_memory(uses.items[i]) == IR_MEMORY_TAKEN))
            return true;
    }
    return false;
}

/* Whether what is put in this temporary is only looked at, and then destroyed. */
static bool is_only_lent(checker *c, const ir_value *address)
{
    const ir_inst *maker = address->inst;

    if (maker != NULL && is_mark(maker))
        maker = ir_inst_operand(maker, 0)->inst;
    return maker != NULL && maker->op == IR_OP_ALLOC_STACK && ir_inst_variable(maker) == NULL &&
           !is_moved_from(c, maker->results);
}

/* A closure that captures a value, and not its box, does not escape. */
static bool is_passed_on(checker *c, const ir_value *copy)
{
    ir_use_list uses = ir_uses_of(c->uses, copy);

    for (uint32_t i = 0; i < uses.count; i++) {
        const ir_inst *user = uses.items[i].inst;

        if (user->op == IR_OP_DESTROY_VALUE || user->op == IR_OP_PARTIAL_APPLY ||
            (user->op == IR_OP_STORE && is_only_lent(c, ir_inst_operand(user, 1))))
            continue;
        if (is_mark(user) ? is_passed_on(c, user->results)
                          : ir_use_consumes(c->ownerships, uses.items[i]))
            return true;
    }
    return false;
}

bool ir_linker_passes_copy_on(ir_linker *linker, const ir_uses *uses,
                              const ir_ownerships *ownerships, const ir_inst *copy)
{
    checker c = {linker, linker->module, .uses = uses, .ownerships = ownerships};

    return copy->op == IR_OP_COPY_ADDR ? !is_only_lent(&c, ir_inst_operand(copy, 1))
                                       : is_passed_on(&c, copy->results);
}

static bool is_copy(const ir_inst *inst)
{
    return inst->op == IR_OP_COPY_VALUE ||
           (inst->op == IR_OP_LOAD && !ir_inst_has_flag(inst, IR_FLAG_TAKE));
}

static bool is_root(const checker *c, const ir_value *value)
{
    return ir_bitset_has(&c->is_root, value->id);
}

static void add_root(checker *c, ir_value *value, uint32_t count, bool is_owner)
{
    ir_range facts = {c->fact_count, c->fact_count + count};

    c->fact_count = facts.end;
    c->places[value->id].facts = facts;
    ir_bitset_add(&c->is_root, value->id);
    if (is_owner)
        IR_VEC_PUSH(&c->owners, (owner){value, content_of(value), facts});
}

static void place_new_value(checker *c, ir_value *value)
{
    const ir_type *type = content_of(value);
    bool is_variable = value->inst == NULL || value->inst->op == IR_OP_ALLOC_STACK ||
                       value->inst->op == IR_OP_ALLOC_BOX;
    bool is_owned = ir_value_ownership(c->ownerships, value) == IR_OWNERSHIP_OWNED;

    if (!ir_linker_runs_deinits(c->linker, type))
        return;
    if (type != value->type || is_owned)
        add_root(c, value, count_facts(c, type), type == value->type || is_variable);
}

static bool is_unfinished_self(checker *c, const ir_inst *inst)
{
    const ir_layout *layout = ir_type_layout(c->module, content_of(inst->results));
    bool runs_deinits = false;

    if (inst->op != IR_OP_MARK_UNINITIALIZED || layout->kind != IR_LAYOUT_CLASS ||
        !(ir_inst_has_flag(inst, IR_FLAG_ROOTSELF) || ir_inst_has_flag(inst, IR_FLAG_DERIVEDSELF)))
        return false;
    for (uint32_t i = 0; i < layout->count; i++)
        runs_deinits |= ir_linker_runs_deinits(c->linker, layout->parts[i].type);
    return runs_deinits;
}

/* Whether the result is the operand's memory or value, only borrowed or under another name. */
static bool is_view(checker *c, const ir_inst *inst)
{
    const ir_value *source = ir_inst_operand(inst, 0);

    if (inst->op == IR_OP_BEGIN_BORROW || inst->op == IR_OP_LOAD_BORROW ||
        inst->op == IR_OP_BEGIN_ACCESS || inst->op == IR_OP_PROJECT_BOX)
        return true;
    if (is_copy(inst))
        return c->places[source->id].is_self || !is_passed_on(c, inst->results);
    return ir_op_has(inst->op, IR_IDENTITY) && inst->op != IR_OP_UPCAST &&
           (!is_root(c, source) || content_of(source) != source->type);
}

static void place_result(checker *c, ir_inst *inst)
{
    ir_value *result = inst->results;
    const ir_value *source = ir_inst_operand(inst, 0);
    const ir_type *whole = ir_type_object(source->type);
    place from = c->places[source->id], *to = &c->places[result->id];

    if (is_unfinished_self(c, inst)) {
        add_root(c, result, offset_of(c, content_of(result), UINT32_MAX), false);
        to->is_self = true;
    } else if (is_view(c, inst)) {
        *to = from;
    } else if (is_followed(from) &&
               (is_projection(inst) ? has_pieces(c, whole) : inst->op == IR_OP_REF_ELEMENT_ADDR)) {
        *to = (place){facts_of_part(c, from.facts, whole, ir_inst_part(inst, whole)), from.parent,
                      false};
    } else {
        place_new_value(c, result);
        if (inst->op == IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR)
            to->parent = from.facts;
    }
}

static void find_places(checker *c)
{
    for (uint32_t rank = 0; rank < c->flow.cfg->order.count; rank++) {
        const ir_block *block = c->flow.cfg->order.items[rank];

        for (uint32_t i = 0; i < block->argument_count; i++)
            place_new_value(c, block->arguments[i]);
        IR_FOR_EACH_INST (inst, block) {
            if (inst->result_count == 1 && inst->operand_count > 0)
                place_result(c, inst);
            else
                for (uint32_t i = 0; i < inst->result_count; i++)
                    place_new_value(c, &inst->results[i]);
        }
    }
}

static void set_gone(checker *c, ir_range facts, bool is_gone)
{
    if (facts.end > facts.first)
        ir_set_assign(&c->flow.sets, &c->flow.facts, facts, is_gone);
}

static bool has_any(checker *c, ir_range facts, bool is_gone)
{
    return ir_set_find(&c->flow.sets, c->flow.facts, facts, is_gone) < facts.end;
}

static void end_pieces(checker *c, ir_builder *b, ir_value *address, ir_range facts)
{
    const ir_type *type = ir_type_object(address->type);
    const ir_layout *layout = ir_type_layout(c->module, type);

    if (!has_any(c, facts, true)) {
        ir_linker_run_deinits(c->linker, b, address);
        return;
    }
    for (uint32_t i = layout->count; has_pieces(c, type) && i-- > 0;) {
        ir_range part = facts_of_part(c, facts, type, i);

        if (ir_linker_runs_deinits(c->linker, layout->parts[i].type) && has_any(c, part, false))
            end_pieces(c, b, ir_build_element_address(b, address, i), part);
    }
}

/* Runs, before `inst`, the deinits of what is left of an address, a box or a value. */
static void end_life(checker *c, ir_inst *inst, ir_value *value, ir_range facts)
{
    ir_builder b = ir_builder_before(inst);

    if (!c->emits || !ir_linker_runs_deinits(c->linker, content_of(value)) ||
        !has_any(c, facts, false))
        return;
    if (ir_type_is_address(value->type)) {
        end_pieces(c, &b, value, facts);
    } else if (content_of(value) != value->type) {
        ir_value *box = ir_build_borrow(&b, value);

        end_pieces(c, &b, ir_build_project_box(&b, box), facts);
        ir_build_end_borrow(&b, box);
    } else {
        ir_value *slot = ir_build_alloc_stack(&b, value->type);

        ir_build_store(&b, ir_build_copy(&b, value), slot);
        end_pieces(c, &b, slot, facts);
        ir_build_destroy_addr(&b, slot);
        ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot);
    }
}

static void consume(checker *c, const ir_inst *inst, const ir_value *source)
{
    place from = c->places[source->id];

    if (!ir_linker_runs_deinits(c->linker, content_of(source)))
        return;
    if (!is_followed(from) && c->emits)
        refuse(c, inst, "it is moved out of a borrowed value");
    set_gone(c, from.facts, true);
    set_gone(c, from.parent, true);
}

/* Whether a write gives its destination the real value, and no copy to look at. */
static bool writes_value(checker *c, const ir_inst *write)
{
    if (write->op == IR_OP_COPY_ADDR)
        return ir_inst_has_flag(write, IR_FLAG_TAKE) || !is_only_lent(c, ir_inst_operand(write, 1));
    const ir_value *value = ir_inst_operand(write, 0);

    return write->op != IR_OP_STORE || is_root(c, value) ||
           ir_value_ownership(c->ownerships, value) != IR_OWNERSHIP_OWNED ||
           !ir_linker_runs_deinits(c->linker, value->type);
}

ir_memory_use ir_linker_use_of_raw_memory(ir_use use)
{
    switch (use.inst->op) {
    case IR_OP_ASSIGN:
        return IR_MEMORY_ASSIGNED;
    case IR_OP_DEALLOC_STACK:
        return IR_MEMORY_TAKEN;
    case IR_OP_INIT_EXISTENTIAL_ADDR:
    case IR_OP_INJECT_ENUM_ADDR:
        return IR_MEMORY_INITIALIZED;
    case IR_OP_STORE_UNOWNED:
    case IR_OP_STORE_WEAK:
        return IR_MEMORY_OVERWRITTEN;
    case IR_OP_TUPLE_ADDR_CONSTRUCTOR:
        return use.index == 0 ? IR_MEMORY_ASSIGNED : IR_MEMORY_TAKEN;
    default:
        return ir_use_of_memory(use);
    }
}

static void cross_address(checker *c, ir_use use, ir_value *address)
{
    ir_range facts = c->places[address->id].facts;
    bool is_moved = use.inst->op == IR_OP_COPY_ADDR && use.index == 0 && writes_value(c, use.inst);
    ir_memory_use effect = is_moved ? IR_MEMORY_TAKEN : ir_linker_use_of_raw_memory(use);

    if (effect == IR_MEMORY_ASSIGNED || use.inst->op == IR_OP_DESTROY_ADDR)
        end_life(c, use.inst, address, facts);
    if (effect == IR_MEMORY_TAKEN)
        consume(c, use.inst, address);
    else if (effect == IR_MEMORY_ASSIGNED || effect == IR_MEMORY_INITIALIZED ||
             effect == IR_MEMORY_OVERWRITTEN)
        set_gone(c, facts, !writes_value(c, use.inst));
}

static void cross_box(checker *c, ir_inst *inst, ir_value *box)
{
    ir_range facts = c->places[box->id].facts;

    if (inst->op == IR_OP_COPY_VALUE && c->emits)
        refuse(c, inst, "an escaping closure captures it");
    if (inst->op == IR_OP_DESTROY_VALUE)
        end_life(c, inst, box, facts);
    if (inst->op == IR_OP_DESTROY_VALUE || inst->op == IR_OP_DEALLOC_BOX)
        set_gone(c, facts, true);
}

static void cross_use(checker *c, ir_use use)
{
    ir_value *value = ir_inst_operand(use.inst, use.index);
    place used = c->places[value->id];

    if (is_copy(use.inst) && is_root(c, use.inst->results) &&
        content_of(value) == ir_type_object(value->type)) {
        consume(c, use.inst, value);
    } else if (!is_followed(used) || used.is_self) {
        return;
    } else if (ir_type_is_address(value->type)) {
        cross_address(c, use, value);
    } else if (content_of(value) != value->type) {
        cross_box(c, use.inst, value);
    } else if (is_root(c, value) && ir_use_consumes(c->ownerships, use)) {
        if (use.inst->op == IR_OP_DESTROY_VALUE)
            end_life(c, use.inst, value, used.facts);
        set_gone(c, used.facts, true);
    }
}

static bool may_fail(const ir_func *initializer)
{
    const ir_signature *signature = initializer->type->signature;

    return signature->error.type != NULL ||
           (signature->result_count > 0 && ir_type_optional_payload(signature->results->type));
}

static void cross_result(checker *c, const ir_inst *inst, const ir_value *result)
{
    place made = c->places[result->id];
    ir_range own_deinit = {made.facts.first, made.facts.first + is_followed(made)};

    if (is_root(c, result))
        set_gone(c, made.facts,
                 inst->op == IR_OP_ALLOC_STACK || inst->op == IR_OP_ALLOC_BOX || made.is_self);
    if (inst->op == IR_OP_DROP_DEINIT ||
        (inst->op == IR_OP_MARK_UNINITIALIZED && has_pieces(c, content_of(result))))
        set_gone(c, own_deinit, inst->op == IR_OP_DROP_DEINIT);
    if (c->emits && made.is_self && is_root(c, result) && may_fail(inst->block->func))
        refuse(c, inst, "it is a property of an object whose initialiser may fail");
    if (c->emits && inst->op == IR_OP_INIT_EXISTENTIAL_ADDR && is_followed(made))
        refuse(c, inst, "an existential holds it");
}

static void cross_block(void *context, const ir_block *block)
{
    checker *c = context;
    bool is_entry = block == block->func->first;
    uint32_t out_count = is_entry ? ir_signature_first_param(block->func->type->signature) : 0;

    if (is_entry)
        set_gone(c, (ir_range){0, c->fact_count}, true);
    for (uint32_t i = out_count; i < block->argument_count; i++)
        set_gone(c, c->places[block->arguments[i]->id].facts, false);
    IR_FOR_EACH_INST (inst, block) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            cross_use(c, (ir_use){inst, i});
        for (uint32_t i = 0; i < inst->result_count; i++)
            cross_result(c, inst, &inst->results[i]);
    }
}

static void cross_edge(void *context, ir_predecessor from)
{
    checker *c = context;
    ir_inst *branch = from.block->last;

    for (uint32_t i = 0; branch->op == IR_OP_TRY_APPLY && i < branch->operand_count; i++) {
        ir_use use = {branch, i};

        if (ir_type_is_address(ir_inst_operand(branch, i)->type) &&
            ir_use_of_memory(use) == IR_MEMORY_ON_EDGES &&
            ir_use_of_memory_on_edge(use, (uint32_t)(from.edge - branch->edges)) ==
                IR_MEMORY_INITIALIZED)
            set_gone(c, c->places[ir_inst_operand(branch, i)->id].facts, false);
    }
}

static void end_before_join(ir_dataflow *flow, uint32_t fact_count, const ir_block *block,
                            ir_life_ender *end)
{
    ir_predecessors from = ir_cfg_predecessors(flow->cfg, block);
    ir_sets *sets = &flow->sets;
    ir_set gone = NULL;

    if (from.count < 2 || ir_cfg_is_dead_end(flow->cfg, block))
        return;
    for (uint32_t i = 0; i < from.count; i++)
        gone = ir_set_union(sets, gone, flow->facts_after[from.items[i].block->id]);
    for (uint32_t i = 0; i < from.count; i++) {
        ir_block *before = from.items[i].block;

        if (!ir_cfg_is_reachable(flow->cfg, before))
            continue;
        ir_sets_freeze(sets);
        ir_set ending = ir_set_subtract(sets, gone, flow->facts_after[before->id]);

        if (ending == NULL)
            continue;
        flow->facts = NULL;
        ir_set_assign(sets, &flow->facts, (ir_range){0, fact_count}, true);
        ir_sets_freeze(sets);
        flow->facts = ir_set_subtract(sets, flow->facts, ending);
        end(flow->context, before);
    }
}

void ir_linker_end_before_joins(ir_dataflow *flow, uint32_t fact_count, ir_life_ender *end)
{
    for (uint32_t rank = 0; rank < flow->cfg->order.count; rank++)
        end_before_join(flow, fact_count, flow->cfg->order.items[rank], end);
}

static void end_owners(void *context, ir_block *block)
{
    checker *c = context;

    for (uint32_t i = c->owners.count; i-- > 0;)
        end_life(c, block->last, c->owners.items[i].value, c->owners.items[i].facts);
}

bool ir_linker_call_value_deinits(ir_linker *linker, ir_func *func)
{
    checker c = {linker, .module = linker->module};

    c.flow = (ir_dataflow){ir_cfg_new(func, &c.arena), cross_edge, cross_block, .context = &c};
    c.uses = ir_uses_new(func, &c.arena);
    c.ownerships = ir_ownerships_new(c.flow.cfg, &c.arena);
    c.places = IR_NEW(&c.arena, place, func->value_count);
    c.is_root = ir_bitset_new(&c.arena, func->value_count);
    find_places(&c);
    ir_dataflow_solve(&c.flow, c.fact_count + 1, UINT32_MAX, &c.arena);
    c.emits = true;
    ir_dataflow_sweep(&c.flow);
    ir_linker_end_before_joins(&c.flow, c.fact_count, end_owners);
    IR_VEC_FREE(&c.owners);
    ir_arena_free(&c.arena);
    return !c.has_failed;
}
