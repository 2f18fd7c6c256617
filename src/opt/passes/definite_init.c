/* Definite initialisation.
 *
 * Each separately initialised part of the memory under a mark_uninitialized gets a flag in a stack
 * slot, which writes set and which guards each destruction. Promoting the slots and folding the
 * branches then does the analysis: only the flags of what is initialised on some paths remain. */
#include "analysis/uses.h"
#include "opt/edit.h"
#include "opt/passes/passes.h"

/* Tuples are initialised element by element, and `self` property by property. */
typedef struct element {
    struct element *parts;
    uint32_t count;
    bool has_parts;
    ir_value *flag; /* NULL if it has parts, or if nothing depends on it */
} element;

typedef enum handle_kind { BOX, ADDRESS, OBJECT } handle_kind;

/* A value through which the function reaches an element. */
typedef struct handle {
    ir_value *value;
    element *element;
    handle_kind kind;
} handle;

typedef struct lowering {
    ir_body *body;
    const ir_uses *uses;
    ir_value_vec flags; /* of the whole function, in the order of their allocation */
    IR_VEC(handle) handles;

    ir_inst *mark;
    element memory;      /* what the box or address holds */
    element properties;  /* of an instance of a class */
    ir_value *has_super; /* the flag, in the initialiser of a subclass, that super.init has run */
} lowering;

static const ir_type *bit_type(const ir_builder *b)
{
    return ir_type_builtin(b->func->module, "Int1");
}

static void set_flag(ir_builder *b, ir_value *flag, bool is_set)
{
    ir_build_store(b, ir_build_integer(b, bit_type(b), is_set), flag);
}

static ir_value *new_flag(lowering *l)
{
    ir_builder b = ir_builder_before(l->mark);
    ir_value *flag = ir_body_add_slot(l->body, l->mark, bit_type(&b));

    set_flag(&b, flag, false);
    IR_VEC_PUSH(&l->flags, flag);
    return flag;
}

static element new_element(lowering *l, const ir_type *type, bool is_self, bool flags_all)
{
    const ir_layout *layout = ir_body_layout(l->body, type);
    element result = {.count = layout->count, .has_parts = true};

    if (!flags_all && ir_body_is_trivial(l->body, type))
        return (element){0};
    if (!is_self && layout->kind != IR_LAYOUT_TUPLE)
        return (element){.flag = new_flag(l)};
    result.parts = IR_NEW(&l->body->scratch, element, layout->count);
    for (uint32_t i = 0; i < layout->count; i++)
        result.parts[i] = new_element(l, layout->parts[i].type, false, flags_all);
    return result;
}

static void set_flags(ir_builder *b, const element *whole, bool is_set)
{
    if (whole->flag != NULL)
        set_flag(b, whole->flag, is_set);
    for (uint32_t i = 0; i < whole->count; i++)
        set_flags(b, &whole->parts[i], is_set);
}

/* `so_far` and all the element's flags. */
static ir_value *conjunction(ir_builder *b, const element *whole, ir_value *so_far)
{
    if (whole->flag != NULL)
        so_far = ir_build_builtin(b, "and_Int1", IR_VALUES(so_far, ir_build_load(b, whole->flag)),
                                  so_far->type);
    for (uint32_t i = 0; i < whole->count; i++)
        so_far = conjunction(b, &whole->parts[i], so_far);
    return so_far;
}

static ir_value *is_complete(ir_builder *b, const element *whole)
{
    return conjunction(b, whole, ir_build_integer(b, bit_type(b), 1));
}

/* Destroys what is initialised. `place` is an address, or a borrowed instance. */
static void clear(ir_builder *b, const element *whole, ir_value *place)
{
    if (whole->flag != NULL) {
        ir_builder arms[2];

        ir_fork(b, ir_build_load(b, whole->flag), arms);
        ir_build_destroy_addr(&arms[0], place);
    }
    for (uint32_t i = 0; i < whole->count; i++)
        clear(b, &whole->parts[i], ir_build_element_address(b, place, i));
}

/* Frees an instance whose initialiser fails, without running its deinit. */
static void abandon(lowering *l, ir_builder *b, ir_value *object)
{
    ir_value *borrowed = ir_build_borrow(b, object);
    ir_field type = {.kind = IR_FIELD_TYPE,
                     .type = ir_type_metatype(b->func->module, object->type, true)};

    clear(b, &l->properties, borrowed);
    ir_build_end_borrow(b, borrowed);
    ir_value *metatype = ir_build(b, IR_OP_METATYPE, IR_NO_VALUES, &type, 1)->results;

    ir_build(b, IR_OP_DEALLOC_PARTIAL_REF, IR_VALUES(object, metatype), NULL, 0);
}

static void free_box(lowering *l, ir_builder *b, ir_value *box, bool holds_unfinished_self)
{
    ir_value *borrowed = ir_build_borrow(b, box);
    ir_value *content = ir_build_project_box(b, borrowed);

    if (holds_unfinished_self)
        abandon(l, b, ir_build_take(b, content));
    else
        clear(b, &l->memory, content);
    ir_build_end_borrow(b, borrowed);
    ir_build_unary(b, IR_OP_DEALLOC_BOX, box);
}

/* Only what is complete can have been shared, so the rest is freed on the spot. */
static void lower_destroy(lowering *l, ir_inst *destroy, handle owner)
{
    ir_builder b = ir_builder_before(destroy);
    ir_builder arms[2];

    ir_fork(&b, is_complete(&b, owner.element), arms);
    if (owner.kind == OBJECT)
        abandon(l, &arms[1], owner.value);
    else
        free_box(l, &arms[1], owner.value, false);
    if (l->has_super != NULL) {
        b = arms[0];
        ir_fork(&b, ir_build_load(&b, l->has_super), arms);
        free_box(l, &arms[1], owner.value, true);
    }
    ir_inst_move(destroy, arms[0].block, arms[0].before);
}

static void follow(lowering *l, ir_inst *inst, element *reached, handle_kind kind)
{
    IR_VEC_PUSH(&l->handles, (handle){inst->results, reached, kind});
}

static void follow_part(lowering *l, ir_inst *projection, handle from)
{
    uint32_t part = ir_inst_part(projection, from.value->type);

    if (part < from.element->count)
        follow(l, projection, &from.element->parts[part], ADDRESS);
}

static void lower_write(lowering *l, ir_inst *write, handle to)
{
    ir_builder b = ir_builder_before(write);

    if (!ir_inst_has_flag(write, IR_FLAG_INIT) && !ir_inst_has_flag(write, IR_FLAG_TRIVIAL)) {
        clear(&b, to.element, to.value);
        ir_inst_remove_flag(write, IR_FLAG_ASSIGN);
        ir_inst_append_flag(write, IR_FLAG_INIT);
    }
    set_flags(&b, to.element, true);
    /* The first store of `self` is that of the argument; any other follows super.init. */
    if (l->has_super != NULL && to.element == &l->memory &&
        ir_inst_operand(write, 0)->block != b.func->first)
        set_flag(&b, l->has_super, true);
}

static void lower_call(ir_use use, const element *passed)
{
    const ir_signature *signature = ir_applied_signature(use.inst);
    ir_builder b = ir_builder_before(use.inst);

    if (signature == NULL)
        return;
    ir_convention convention = ir_call_param(use.inst, signature, use.index).convention;

    if (convention == IR_OUT && use.inst->op == IR_OP_TRY_APPLY)
        b = ir_builder_before(use.inst->edges[0].target->first);
    if (convention == IR_OUT || convention == IR_IN)
        set_flags(&b, passed, convention == IR_OUT);
}

static void lower_address_use(lowering *l, ir_use use, handle from)
{
    ir_inst *inst = use.inst;
    ir_builder b = ir_builder_before(inst);

    switch (inst->op) {
    case IR_OP_BEGIN_ACCESS:
    case IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE:
        follow(l, inst, from.element, ADDRESS);
        break;
    case IR_OP_STRUCT_ELEMENT_ADDR:
    case IR_OP_TUPLE_ELEMENT_ADDR:
        follow_part(l, inst, from);
        break;
    case IR_OP_LOAD:
    case IR_OP_LOAD_BORROW:
        if (ir_inst_has_flag(inst, IR_FLAG_TAKE))
            set_flags(&b, from.element, false);
        else if (l->has_super != NULL && from.element == &l->memory)
            follow(l, inst, &l->properties, OBJECT);
        break;
    case IR_OP_COPY_ADDR:
        if (use.index == 1)
            lower_write(l, inst, from);
        else if (ir_inst_has_flag(inst, IR_FLAG_TAKE))
            set_flags(&b, from.element, false);
        break;
    case IR_OP_ASSIGN:
    case IR_OP_STORE:
    case IR_OP_STORE_WEAK:
    case IR_OP_STORE_UNOWNED:
    case IR_OP_TUPLE_ADDR_CONSTRUCTOR:
        lower_write(l, inst, from);
        break;
    case IR_OP_INJECT_ENUM_ADDR:
    case IR_OP_INIT_EXISTENTIAL_ADDR:
        set_flags(&b, from.element, true);
        break;
    case IR_OP_DESTROY_ADDR:
        clear(&b, from.element, from.value);
        set_flags(&b, from.element, false);
        ir_inst_remove(inst);
        break;
    default:
        if (ir_op_has(inst->op, IR_CALL))
            lower_call(use, from.element);
    }
}

static void lower_owner_use(lowering *l, ir_inst *inst, handle from)
{
    if (inst->op == IR_OP_BEGIN_BORROW || inst->op == IR_OP_COPY_VALUE)
        follow(l, inst, from.element, from.kind);
    else if (inst->op == IR_OP_PROJECT_BOX)
        follow(l, inst, from.element, ADDRESS);
    else if (inst->op == IR_OP_REF_ELEMENT_ADDR)
        follow_part(l, inst, from);
    else if (inst->op == IR_OP_DESTROY_VALUE && from.value == l->mark->results)
        lower_destroy(l, inst, from);
}

static handle describe_mark(lowering *l)
{
    ir_value *marked = l->mark->results;
    const ir_type *type = ir_type_canonical(l->body->func->module, marked->type);
    bool is_root = ir_inst_has_flag(l->mark, IR_FLAG_ROOTSELF) ||
                   ir_inst_has_flag(l->mark, IR_FLAG_CROSSMODULEROOTSELF);

    l->has_super = NULL;
    if (type->kind != IR_TYPE_BOX && !ir_type_is_address(type)) {
        l->properties = new_element(l, type, true, true);
        return (handle){marked, &l->properties, OBJECT};
    }
    const ir_type *content = type->kind == IR_TYPE_BOX ? type->elements[0] : type->base;
    bool is_struct = ir_body_layout(l->body, content)->kind == IR_LAYOUT_STRUCT;

    l->memory = new_element(l, content, is_root && is_struct, false);
    if (ir_inst_has_flag(l->mark, IR_FLAG_DERIVEDSELF) ||
        ir_inst_has_flag(l->mark, IR_FLAG_DERIVEDSELFONLY)) {
        l->properties = new_element(l, content, true, false);
        l->has_super = new_flag(l);
    }
    return (handle){marked, &l->memory, type->kind == IR_TYPE_BOX ? BOX : ADDRESS};
}

static void lower_mark(lowering *l, ir_inst *mark)
{
    ir_inst *allocation = ir_inst_operand(mark, 0)->inst;
    uint32_t earlier_flags = l->flags.count;

    l->mark = mark;
    handle root = describe_mark(l);

    if (l->flags.count > earlier_flags) {
        IR_VEC_PUSH(&l->handles, root);
        if (allocation != NULL &&
            (allocation->op == IR_OP_ALLOC_STACK || allocation->op == IR_OP_ALLOC_BOX))
            ir_inst_prepend_flag(allocation, IR_FLAG_DYNAMIC_LIFETIME);
    }
    while (l->handles.count > 0) {
        handle from = IR_VEC_POP(&l->handles);
        ir_use_list uses = ir_uses_of(l->uses, from.value);

        for (uint32_t i = uses.count; i-- > 0;) {
            if (from.kind != ADDRESS)
                lower_owner_use(l, uses.items[i].inst, from);
            else if (from.element->flag != NULL || from.element->has_parts)
                lower_address_use(l, uses.items[i], from);
        }
    }
    ir_body_replace_inst(l->body, mark, ir_inst_operand(mark, 0));
}

void ir_lower_initialisation(ir_body *body)
{
    lowering l = {.body = body};
    ir_inst_vec marks = {0};

    IR_FOR_EACH_BLOCK (block, body->func)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_MARK_UNINITIALIZED && body->func->is_ossa)
                IR_VEC_PUSH(&marks, inst);
    if (marks.count > 0)
        l.uses = ir_uses_new(body->func, &body->scratch);
    while (marks.count > 0)
        lower_mark(&l, IR_VEC_POP(&marks));

    /* Each flag went in front of those before it. */
    IR_FOR_EACH_BLOCK (block, body->func) {
        ir_builder b = ir_builder_before(block->last);

        for (uint32_t i = 0; i < l.flags.count && ir_op_has(block->last->op, IR_EXIT); i++)
            ir_build_unary(&b, IR_OP_DEALLOC_STACK, l.flags.items[i]);
    }
    IR_VEC_FREE(&marks);
    IR_VEC_FREE(&l.flags);
    IR_VEC_FREE(&l.handles);
}
