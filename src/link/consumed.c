/* Ending a variable's hold on its objects where it is consumed.
 *
 * Raw SIL copies a variable that `consume` or a consuming use moves, and destroys it at the end of
 * its scope. A weak reference or a class's deinit would show that. Here the copy becomes a move, a
 * path that has not moved the value destroys it before joining one that has, and later destroys and
 * assignments leave out what is gone. */
#include "analysis/observable.h"
#include "link/moves.h"

/* Deeper than this, a type is taken to hold objects. */
enum { MAX_TYPE_DEPTH = 8 };

/* A box, an address or an owned value. Each of its facts says that a piece of it is gone. */
typedef struct variable {
    ir_value *value;
    ir_range facts;
    const ir_inst *first_move;
    bool is_lost; /* it has a use that is not understood, and stays as it is */
} variable;

typedef struct place {
    variable *variable; /* NULL for what is not followed */
    ir_range facts;
    bool is_inside; /* it is less than the piece that its fact stands for */
} place;

typedef struct mover {
    ir_linker *linker;
    ir_module *module;
    const ir_uses *uses;
    const ir_ownerships *ownerships;
    ir_dataflow flow;
    place *places; /* by value id */
    ir_map moves;  /* by a copy that is a move, the address or value that it empties */
    IR_VEC(variable *) variables;
    uint32_t fact_count;
    bool emits;
    ir_arena arena;
} mover;

static bool may_hold_objects(ir_module *module, const ir_type *type, unsigned depth)
{
    if (type == NULL || ir_type_is_trivial(module, NULL, type) == IR_YES)
        return false;
    const ir_layout *layout = ir_type_layout(module, type);

    if (layout->kind == IR_LAYOUT_UNKNOWN || layout->kind == IR_LAYOUT_CLASS ||
        depth == MAX_TYPE_DEPTH)
        return true;
    if (ir_type_array_element(type) != NULL)
        return may_hold_objects(module, ir_type_array_element(type), depth + 1);
    for (uint32_t i = 0; i < layout->count; i++)
        if (may_hold_objects(module, layout->parts[i].type, depth + 1))
            return true;
    return false;
}

/* Only a noncopyable struct can be consumed in part. */
static bool has_pieces(mover *m, const ir_type *type)
{
    return ir_type_layout(m->module, type)->kind == IR_LAYOUT_STRUCT &&
           ir_type_is_noncopyable(m->module, NULL, type) == IR_YES &&
           may_hold_objects(m->module, type, 0);
}

/* How many pieces come before a part; past the last part, how many there are. */
static uint32_t offset_of(mover *m, const ir_type *type, uint32_t part)
{
    const ir_layout *layout = ir_type_layout(m->module, type);
    uint32_t offset = 0;

    if (!has_pieces(m, type))
        return ir_type_is_trivial(m->module, NULL, type) != IR_YES;
    for (uint32_t i = 0; i < part && i < layout->count; i++)
        offset += offset_of(m, layout->parts[i].type, UINT32_MAX);
    return offset;
}

static ir_range facts_of_part(mover *m, ir_range whole, const ir_type *type, uint32_t part)
{
    return (ir_range){whole.first + offset_of(m, type, part),
                      whole.first + offset_of(m, type, part + 1)};
}

static bool is_box(const ir_value *value)
{
    return ir_value_made_by(value, IR_OP_ALLOC_BOX) != NULL;
}

static bool is_projection(const ir_inst *inst)
{
    return inst->op == IR_OP_STRUCT_ELEMENT_ADDR || inst->op == IR_OP_TUPLE_ELEMENT_ADDR;
}

/* Whether the result is its operand's memory or value, or a part of that memory. */
static bool is_view(const ir_inst *inst)
{
    if (inst->op == IR_OP_MARK_UNINITIALIZED)
        return ir_inst_has_flag(inst, IR_FLAG_VAR);
    return is_projection(inst) || inst->op == IR_OP_BEGIN_BORROW || inst->op == IR_OP_PROJECT_BOX ||
           inst->op == IR_OP_BEGIN_ACCESS ||
           (ir_op_has(inst->op, IR_NONCOPYABLE) && ir_op_has(inst->op, IR_IDENTITY) &&
            ir_type_is_address(inst->results->type));
}

static ir_value *root_of(ir_value *value)
{
    while (value->inst != NULL && is_view(value->inst))
        value = ir_inst_operand(value->inst, 0);
    return value;
}

/* Whether a copy out of memory is from a variable that may not be copied, and stands for a move. */
static bool moves_from_memory(mover *m, const ir_inst *copy)
{
    const ir_value *source = ir_inst_operand(copy, 0);
    bool is_marked = false, is_part = false, is_unwrapped = false, is_for_writing = false;
    bool is_deinit = false;

    for (const ir_inst *view = source->inst; view != NULL && is_view(view);
         view = ir_inst_operand(view, 0)->inst) {
        is_marked |= view->op == IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE;
        is_part |= is_projection(view);
        is_unwrapped |= view->op == IR_OP_MOVEONLYWRAPPER_TO_COPYABLE_ADDR;
        is_deinit |= view->op == IR_OP_BEGIN_ACCESS && ir_inst_has_flag(view, IR_FLAG_DEINIT);
        is_for_writing |= view->op == IR_OP_BEGIN_ACCESS && ir_inst_has_flag(view, IR_FLAG_MODIFY);
    }
    if (!is_marked || (is_part && ir_type_is_noncopyable(m->module, NULL,
                                                         ir_type_object(source->type)) != IR_YES))
        return false;
    return is_deinit || is_for_writing ||
           (!is_unwrapped && ir_linker_passes_copy_on(m->linker, m->uses, m->ownerships, copy));
}

static bool is_consume_operator(const ir_inst *inst)
{
    return inst->op == IR_OP_MOVE_VALUE && ir_inst_has_flag(inst, IR_FLAG_ALLOWS_DIAGNOSTICS);
}

static bool is_move(mover *m, const ir_inst *inst)
{
    if (inst->op == IR_OP_COPY_VALUE) {
        ir_use_list uses = ir_uses_of(m->uses, inst->results);

        return (uses.count == 1 && is_consume_operator(uses.items->inst)) ||
               (ir_value_made_by(root_of(ir_inst_operand(inst, 0)),
                                 IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE) != NULL &&
                ir_linker_passes_copy_on(m->linker, m->uses, m->ownerships, inst));
    }
    if (inst->op == IR_OP_LOAD || inst->op == IR_OP_COPY_ADDR)
        return !ir_inst_has_flag(inst, IR_FLAG_TAKE) && moves_from_memory(m, inst);
    return inst->op == IR_OP_MARK_UNRESOLVED_MOVE_ADDR;
}

/* How the function is given `value`, which is an address and no result. */
static ir_convention convention_of(const ir_value *value)
{
    const ir_block *entry = value->block;
    uint32_t index = 0;

    while (entry->arguments[index] != value)
        index++;
    return ir_signature_argument(entry->func->type->signature, index).convention;
}

static bool is_parameter(const ir_value *value)
{
    return value->inst == NULL && ir_type_is_address(value->type);
}

static bool is_owner(mover *m, const ir_value *root)
{
    if (ir_value_is_undef(root))
        return false;
    if (is_parameter(root))
        return root->block == root->block->func->first && convention_of(root) != IR_IN_GUARANTEED;
    if (ir_type_is_address(root->type))
        return root->inst->op == IR_OP_ALLOC_STACK;
    return is_box(root) || (ir_type_box_content(root->type) == NULL &&
                            ir_value_ownership(m->ownerships, root) == IR_OWNERSHIP_OWNED);
}

static const ir_type *content_of(const ir_value *root)
{
    return is_box(root) ? ir_type_box_content(root->type) : ir_type_object(root->type);
}

/* The borrow that a copy is made through goes with the copy, and so may have no other use. */
static bool is_only_copied(mover *m, const ir_value *borrow)
{
    ir_use_list uses = ir_uses_of(m->uses, borrow);
    uint32_t others = 0;

    for (uint32_t i = 0; i < uses.count; i++)
        others += uses.items[i].inst->op != IR_OP_END_BORROW;
    return others == 1 && ir_inst_operand(borrow->inst, 0) == root_of(borrow->inst->results);
}

static void note_move(mover *m, ir_inst *inst)
{
    ir_value *source = ir_inst_operand(inst, 0), *root = root_of(source);

    if (!is_owner(m, root) || !may_hold_objects(m->module, content_of(root), 0))
        return;
    place *whole = &m->places[root->id];

    if (whole->variable == NULL) {
        ir_range facts = {m->fact_count,
                          m->fact_count + offset_of(m, content_of(root), UINT32_MAX)};

        *whole = (place){IR_NEW(&m->arena, variable, 1), facts, false};
        *whole->variable = (variable){root, facts, inst, false};
        m->fact_count = facts.end;
        IR_VEC_PUSH(&m->variables, whole->variable);
    }
    if (inst->op == IR_OP_COPY_VALUE && source != root) {
        whole->variable->is_lost |= !is_only_copied(m, source);
        ir_map_put_pointer(&m->moves, source->inst, root);
    }
    ir_map_put_pointer(&m->moves, inst, inst->op == IR_OP_COPY_VALUE ? root : source);
}

static void place_view(mover *m, const ir_inst *view)
{
    const ir_type *whole = ir_type_object(ir_inst_operand(view, 0)->type);
    place p = m->places[ir_inst_operand(view, 0)->id];

    if (p.variable == NULL || ir_map_get_pointer(&m->moves, view) != NULL)
        return;
    if (is_projection(view) && !p.is_inside && has_pieces(m, whole))
        p.facts = facts_of_part(m, p.facts, whole, ir_inst_part(view, whole));
    else
        p.is_inside |= is_projection(view);
    if (p.facts.end > p.facts.first)
        m->places[view->results->id] = p;
}

static void find_places(mover *m)
{
    const ir_cfg *cfg = m->flow.cfg;

    for (uint32_t rank = 0; rank < cfg->order.count; rank++)
        IR_FOR_EACH_INST (inst, cfg->order.items[rank])
            if (is_move(m, inst))
                note_move(m, inst);
    for (uint32_t rank = 0; rank < cfg->order.count; rank++)
        IR_FOR_EACH_INST (inst, cfg->order.items[rank])
            if (is_view(inst) && !ir_value_is_undef(ir_inst_operand(inst, 0)))
                place_view(m, inst);
}

static void set_gone(mover *m, ir_range facts, bool is_gone)
{
    ir_set_assign(&m->flow.sets, &m->flow.facts, facts, is_gone);
}

static bool has_any(mover *m, ir_range facts, bool is_gone)
{
    return ir_set_find(&m->flow.sets, m->flow.facts, facts, is_gone) < facts.end;
}

static void require_whole(mover *m, place p)
{
    p.variable->is_lost |= has_any(m, p.facts, true);
}

static bool must_change(mover *m, place p)
{
    return m->emits && !p.variable->is_lost && has_any(m, p.facts, true);
}

/* Destroys what is left in a box, at an address or of a value. A box itself stays. */
static void destroy_rest(mover *m, ir_builder *b, ir_value *value, ir_range facts)
{
    const ir_type *type = ir_type_object(value->type);

    if (facts.end == facts.first || !has_any(m, facts, false))
        return;
    if (is_box(value)) {
        ir_value *box = ir_build_borrow(b, value);

        destroy_rest(m, b, ir_build_project_box(b, box), facts);
        ir_build_end_borrow(b, box);
    } else if (type == value->type) {
        ir_build_destroy(b, value);
    } else if (!has_any(m, facts, true)) {
        ir_build_destroy_addr(b, value);
    } else {
        for (uint32_t i = 0; i < ir_type_layout(m->module, type)->count; i++)
            destroy_rest(m, b, ir_build_element_address(b, value, i),
                         facts_of_part(m, facts, type, i));
    }
}

static void cross_destroy(mover *m, ir_inst *inst, place p)
{
    ir_builder b = ir_builder_before(inst);
    ir_value *value = ir_inst_operand(inst, 0);

    if (must_change(m, p)) {
        if (inst->op == IR_OP_DESTROY_VALUE)
            value = p.variable->value;
        destroy_rest(m, &b, value, p.facts);
        if (is_box(value))
            ir_build_unary(&b, IR_OP_DEALLOC_BOX, value);
        ir_inst_remove(inst);
    }
    set_gone(m, p.facts, true);
}

static void cross_assignment(mover *m, ir_inst *inst, place p)
{
    ir_builder b = ir_builder_before(inst);

    if (p.is_inside ||
        (inst->op != IR_OP_ASSIGN && inst->op != IR_OP_STORE && inst->op != IR_OP_COPY_ADDR)) {
        require_whole(m, p);
    } else if (must_change(m, p)) {
        ir_value *source = ir_inst_operand(inst, 0), *address = ir_inst_operand(inst, 1);

        destroy_rest(m, &b, address, p.facts);
        if (inst->op == IR_OP_COPY_ADDR)
            ir_linker_initialize(&b, source, address, ir_inst_has_flag(inst, IR_FLAG_TAKE));
        else
            ir_build_store(&b, source, address);
        ir_inst_remove(inst);
    }
    set_gone(m, p.facts, false);
}

/* A closure that is given the address may read it, though its convention does not say so. */
static bool is_call(const ir_inst *inst)
{
    return inst->op == IR_OP_APPLY || inst->op == IR_OP_TRY_APPLY ||
           inst->op == IR_OP_BEGIN_APPLY || inst->op == IR_OP_PARTIAL_APPLY;
}

static void cross_address(mover *m, ir_use use, place p)
{
    ir_memory_use effect = ir_linker_use_of_raw_memory(use);

    if (effect == IR_MEMORY_ASSIGNED) {
        cross_assignment(m, use.inst, p);
    } else if (effect == IR_MEMORY_INITIALIZED || effect == IR_MEMORY_OVERWRITTEN) {
        set_gone(m, p.facts, false);
    } else if (effect == IR_MEMORY_TAKEN) {
        require_whole(m, p);
        p.variable->is_lost |= p.is_inside;
        set_gone(m, p.facts, true);
    } else if (effect == IR_MEMORY_UNTOUCHED
                   ? is_call(use.inst)
                   : effect != IR_MEMORY_ON_EDGES && use.inst->op != IR_OP_INIT_ENUM_DATA_ADDR) {
        require_whole(m, p);
    }
}

static void cross_use(mover *m, ir_use use)
{
    ir_inst *inst = use.inst;
    const ir_value *moved = use.index == 0 ? ir_map_get_pointer(&m->moves, inst) : NULL;
    const ir_value *value = moved != NULL ? moved : ir_inst_operand(inst, use.index);
    place p = ir_value_is_undef(value) ? (place){0} : m->places[value->id];

    if (p.variable == NULL || is_view(inst))
        return;
    if (moved != NULL) {
        require_whole(m, p);
        p.variable->is_lost |= p.is_inside;
        set_gone(m, p.facts, true);
    } else if (!p.is_inside &&
               (inst->op == IR_OP_DESTROY_VALUE || inst->op == IR_OP_DESTROY_ADDR)) {
        cross_destroy(m, inst, p);
    } else if (inst->op == IR_OP_DEALLOC_STACK || inst->op == IR_OP_DEALLOC_BOX) {
        set_gone(m, p.facts, true);
    } else if (ir_type_is_address(value->type)) {
        cross_address(m, use, p);
    } else if (is_box(p.variable->value)) {
        p.variable->is_lost |= inst->op != IR_OP_END_BORROW && !ir_op_has(inst->op, IR_DEBUG);
    } else {
        require_whole(m, p);
        if (value == p.variable->value && ir_use_consumes(m->ownerships, use))
            set_gone(m, p.facts, true);
    }
}

static void define(mover *m, const ir_value *value)
{
    place p = m->places[value->id];

    if (p.variable != NULL && p.variable->value == value)
        set_gone(m, p.facts,
                 is_parameter(value) ? convention_of(value) == IR_OUT
                                     : is_box(value) || ir_type_is_address(value->type));
}

/* A `defer` may consume a variable of its caller's. */
static void cross_exit(mover *m, const ir_block *entry)
{
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        place p = m->places[entry->arguments[i]->id];

        if (p.variable != NULL && is_parameter(p.variable->value) &&
            convention_of(p.variable->value) == IR_INOUT_ALIASABLE)
            require_whole(m, p);
    }
}

static void cross_block(void *context, const ir_block *block)
{
    mover *m = context;

    if (block == block->func->first)
        set_gone(m, (ir_range){0, m->fact_count}, true);
    for (uint32_t i = 0; i < block->argument_count; i++)
        define(m, block->arguments[i]);
    IR_FOR_EACH_INST (inst, block) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            cross_use(m, (ir_use){inst, i});
        for (uint32_t i = 0; i < inst->result_count; i++)
            define(m, &inst->results[i]);
    }
    if (block->last->op == IR_OP_RETURN)
        cross_exit(m, block->func->first);
}

static void cross_edge(void *context, ir_predecessor from)
{
    mover *m = context;
    ir_inst *branch = from.block->last;

    for (uint32_t i = 0; i < branch->operand_count; i++) {
        const ir_value *address = ir_inst_operand(branch, i);
        ir_use use = {branch, i};

        if (ir_value_is_undef(address) || m->places[address->id].variable == NULL ||
            !ir_type_is_address(address->type) || ir_use_of_memory(use) != IR_MEMORY_ON_EDGES)
            continue;
        place p = m->places[address->id];
        ir_memory_use effect = ir_use_of_memory_on_edge(use, (uint32_t)(from.edge - branch->edges));

        if (effect == IR_MEMORY_INITIALIZED || effect == IR_MEMORY_TAKEN)
            set_gone(m, p.facts, effect == IR_MEMORY_TAKEN);
    }
}

/* For `consume` of a variable in memory, swiftc destroys before a call that ends the block. */
static ir_inst *end_in(mover *m, ir_block *block, const variable *v)
{
    ir_inst *call = block->last->prev;

    if (v->first_move->op != IR_OP_MARK_UNRESOLVED_MOVE_ADDR || call == NULL ||
        call->op != IR_OP_APPLY)
        return block->last;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (!ir_value_is_undef(ir_inst_operand(call, i)) &&
            m->places[ir_inst_operand(call, i)->id].variable == v)
            return block->last;
    return call;
}

static void destroy_rest_of_variables(void *context, ir_block *block)
{
    mover *m = context;

    for (uint32_t i = m->variables.count; i-- > 0;) {
        const variable *v = m->variables.items[i];
        ir_builder b = ir_builder_before(end_in(m, block, v));

        if (!v->is_lost)
            destroy_rest(m, &b, v->value, v->facts);
    }
}

static void remove_borrow(mover *m, ir_inst *borrow)
{
    ir_use_list uses = ir_uses_of(m->uses, borrow->results);

    for (uint32_t i = 0; i < uses.count; i++)
        if (uses.items[i].inst->op == IR_OP_END_BORROW)
            ir_inst_remove(uses.items[i].inst);
    ir_inst_remove(borrow);
}

static void make_move(mover *m, ir_inst *copy, ir_value *source, ir_map *replacements)
{
    ir_builder b = ir_builder_before(copy);

    if (copy->op == IR_OP_LOAD) {
        copy->fields[0] = ir_build_flag(&b, IR_FLAG_TAKE);
        return;
    }
    if (copy->op == IR_OP_COPY_VALUE) {
        ir_map_put_pointer(replacements, copy->results, source);
        if (ir_inst_operand(copy, 0) != source)
            remove_borrow(m, ir_inst_operand(copy, 0)->inst);
    } else {
        if (copy->op == IR_OP_COPY_ADDR && !ir_inst_has_flag(copy, IR_FLAG_INIT))
            ir_build_destroy_addr(&b, ir_inst_operand(copy, 1));
        ir_linker_initialize(&b, source, ir_inst_operand(copy, 1), true);
    }
    ir_inst_remove(copy);
}

/* Each write to these variables now says whether it initialises, so they need no mark for that. */
static void make_moves(mover *m, ir_func *func, ir_map *replacements)
{
    ir_inst_vec copies = {0};

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_MARK_UNINITIALIZED ||
                (inst->op != IR_OP_BEGIN_BORROW && ir_map_get_pointer(&m->moves, inst) != NULL))
                IR_VEC_PUSH(&copies, inst);
    for (uint32_t i = 0; i < copies.count; i++) {
        ir_inst *inst = copies.items[i];
        ir_value *source = ir_map_get_pointer(&m->moves, inst);
        const variable *v = m->places[(source != NULL ? source : inst->results)->id].variable;

        if (v == NULL || v->is_lost)
            continue;
        if (source != NULL) {
            make_move(m, inst, source, replacements);
        } else {
            ir_map_put_pointer(replacements, inst->results, ir_inst_operand(inst, 0));
            ir_inst_remove(inst);
        }
    }
    IR_VEC_FREE(&copies);
}

static bool is_faithful(mover *m)
{
    for (uint32_t i = 0; i < m->variables.count; i++) {
        if (!m->variables.items[i]->is_lost)
            continue;
        if (m->linker->scope == IR_LINK_PART || !ir_module_has_observable_lifetimes(m->module))
            return true;
        ir_diag_error(m->linker->diags, ir_inst_span(m->variables.items[i]->first_move),
                      "consumed-variable",
                      "cannot release this variable where it is consumed, since a closure or a "
                      "'defer' shares it or it is still borrowed; a deinit or a weak reference "
                      "could tell");
        return false;
    }
    return true;
}

static bool may_have_moves(const ir_func *func)
{
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            if (is_consume_operator(inst) || inst->op == IR_OP_MARK_UNRESOLVED_MOVE_ADDR ||
                inst->op == IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE)
                return true;
    return false;
}

bool ir_linker_move_consumed(ir_linker *linker, ir_func *func, ir_map *replacements)
{
    if (!may_have_moves(func))
        return true;
    mover m = {linker, .module = linker->module};

    m.flow = (ir_dataflow){ir_cfg_new(func, &m.arena), cross_edge, cross_block, .context = &m};
    m.uses = ir_uses_new(func, &m.arena);
    m.ownerships = ir_ownerships_new(m.flow.cfg, &m.arena);
    m.places = IR_NEW(&m.arena, place, func->value_count);
    find_places(&m);
    if (m.variables.count > 0) {
        ir_dataflow_solve(&m.flow, m.fact_count, UINT32_MAX, &m.arena);
        ir_dataflow_sweep(&m.flow);
        m.emits = true;
        ir_dataflow_sweep(&m.flow);
        ir_linker_end_before_joins(&m.flow, m.fact_count, destroy_rest_of_variables);
        make_moves(&m, func, replacements);
    }
    bool is_done = is_faithful(&m);

    IR_VEC_FREE(&m.variables);
    ir_map_free(&m.moves);
    ir_arena_free(&m.arena);
    return is_done;
}
