/* The table of instructions that compile to C, and the writers of those on values and memory. */
#include "cgen/body.h"
#include "cgen/cgen.h"

void ir_c_refuse_instruction(ir_c_body *b, const ir_inst *inst, const char *reason)
{
    ir_c_refuse(b->e, "unsupported-instruction", "cannot compile '%s' to C: %s", ir_inst_name(inst),
                reason);
}

static const ir_c_type *operand_type(ir_c_body *b, const ir_inst *inst, uint32_t index)
{
    return ir_c_object_type(b->e, ir_inst_operand(inst, index)->type);
}

static const ir_c_type *result_type(ir_c_body *b, const ir_inst *inst)
{
    return ir_c_object_type(b->e, inst->results->type);
}

/* The first operand, or what lies at it if it is an address. */
static const char *subject(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *operand = ir_inst_operand(inst, 0);

    return ir_type_is_address(operand->type) ? ir_c_place(b, operand) : ir_c_read(b, operand);
}

static void write_nothing(ir_c_body *b, const ir_inst *inst)
{
    (void)b;
    (void)inst;
}

static void write_same(ir_c_body *b, const ir_inst *inst)
{
    if (operand_type(b, inst, 0) != result_type(b, inst))
        ir_c_refuse_instruction(b, inst, "the two types are not alike in C");
    ir_c_project(b, inst->results, ir_inst_operand(inst, 0), "");
}

static void write_retain(ir_c_body *b, const ir_inst *inst)
{
    ir_c_retain_value(b, ir_inst_operand(inst, 0));
    if (inst->result_count > 0)
        write_same(b, inst);
}

static void write_release(ir_c_body *b, const ir_inst *inst)
{
    if (operand_type(b, inst, 0)->is_counted)
        ir_c_write_release(b, operand_type(b, inst, 0), subject(b, inst));
}

/* As in the interpreter, a closure that was lent as escaping is taken not to have escaped. */
static void write_escape_test(ir_c_body *b, const ir_inst *inst)
{
    if (inst->op == IR_OP_DESTROY_NOT_ESCAPED_CLOSURE)
        write_release(b, inst);
    ir_c_alias(b, inst->results, "false", NULL);
}

static void write_unresolved_method(ir_c_body *b, const ir_inst *inst)
{
    ir_c_refuse(b->e, "unresolved-method", "cannot tell which function #%s calls here",
                ir_inst_member(inst)->spelling);
}

static void write_cond_fail(ir_c_body *b, const ir_inst *inst)
{
    ir_name message = ir_inst_string(inst);

    ir_c_line(&b->code, "if (%s)\n        sil_trap(%s);", ir_c_bare(b->e, ir_c_operand(b, inst, 0)),
              ir_c_string(b->e, message == NULL ? "a check failed" : message));
}

static void write_unreachable(ir_c_body *b, const ir_inst *inst)
{
    (void)inst;
    ir_c_line(&b->code, "sil_trap(\"unreachable\");");
}

/* Aggregates */

static void write_aggregate(ir_c_body *b, const ir_inst *inst)
{
    const ir_c_type *type = result_type(b, inst);
    const ir_layout *layout = ir_type_layout(b->e->module, inst->results->type);
    const char **items = IR_NEW(&b->e->arena, const char *, inst->operand_count);

    if (layout->kind != IR_LAYOUT_UNKNOWN && layout->count != inst->operand_count)
        ir_c_refuse_instruction(b, inst, "the type has other properties in the prelude");
    else if (ir_c_is_transparent(layout))
        write_same(b, inst);
    if (ir_c_is_transparent(layout) || type->kind == IR_C_EMPTY)
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        items[i] = ir_c_operand(b, inst, i);
    const char *parts = ir_c_long_list(b->e, "", items, inst->operand_count);

    ir_c_define(b, inst->results, ir_c_format(b->e, "(%s){%s}", type->text, parts));
}

static void write_projection(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *operand = ir_inst_operand(inst, 0);
    const ir_type *type = ir_type_object(operand->type);

    ir_c_project(b, inst->results, operand, ir_c_selector(b->e, type, ir_inst_part(inst, type)));
}

static void write_destructure(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *operand = ir_inst_operand(inst, 0);

    for (uint32_t i = 0; i < inst->result_count; i++)
        ir_c_project(b, &inst->results[i], operand, ir_c_selector(b->e, operand->type, i));
}

const char *ir_c_tag(ir_c_body *b, const ir_type *type, const ir_member *member)
{
    const ir_layout *layout = ir_type_layout(b->e->module, ir_type_object(type));
    uint32_t part = ir_layout_find(layout, member->name);

    if (part == layout->count)
        ir_c_refuse(b->e, "unknown-member", "the declaration of the enum has no such case");
    return ir_c_format(b->e, "%u %s", part, ir_c_comment(b->e, member->name));
}

static void write_enum(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *type = inst->results->type;
    const char *parts = ir_c_format(b->e, ".tag = %s", ir_c_tag(b, type, ir_inst_member(inst)));

    if (inst->operand_count > 0)
        parts = ir_c_format(b->e, "%s, %s = %s", parts,
                            ir_c_selector(b->e, type, ir_inst_part(inst, type)),
                            ir_c_operand(b, inst, 0));
    ir_c_define(b, inst->results, ir_c_format(b->e, "(%s){%s}", result_type(b, inst)->text, parts));
}

static void write_inject_enum(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *address = ir_inst_operand(inst, 0);

    ir_c_line(&b->code, "%s.tag = %s;", ir_c_place_to_write(b, address),
              ir_c_tag(b, address->type, ir_inst_member(inst)));
}

/* The last operand is the default, or that of the only case that is left. */
static void write_select_enum(ir_c_body *b, const ir_inst *inst)
{
    ir_buffer choice = {0};
    uint32_t operand = 1;

    for (uint32_t i = 0; i < inst->field_count && operand + 1 < inst->operand_count; i++)
        if (inst->fields[i].kind == IR_FIELD_MEMBER)
            ir_buffer_printf(&choice, "%s.tag == %s ? %s : ", subject(b, inst),
                             ir_c_tag(b, ir_inst_operand(inst, 0)->type, inst->fields[i].member),
                             ir_c_operand(b, inst, operand++));
    ir_c_define(b, inst->results,
                ir_c_format(b->e, "(%s%s)", ir_buffer_text(&choice),
                            ir_c_operand(b, inst, inst->operand_count - 1)));
    ir_buffer_free(&choice);
}

/* Memory */

static void write_alloc_stack(ir_c_body *b, const ir_inst *inst)
{
    ir_c_declare_slot(b, inst->results);
}

/* Outside OSSA this is also the end of a closure [on_stack]. */
static void write_dealloc_stack(ir_c_body *b, const ir_inst *inst)
{
    const ir_inst *source = ir_inst_operand(inst, 0)->inst;

    if (source != NULL && source->op == IR_OP_PARTIAL_APPLY)
        write_release(b, inst);
}

static void write_load(ir_c_body *b, const ir_inst *inst)
{
    if (result_type(b, inst)->kind == IR_C_EMPTY)
        return;
    ir_c_define(b, inst->results, subject(b, inst));
    if (ir_inst_has_flag(inst, IR_FLAG_COPY))
        ir_c_retain_value(b, inst->results);
}

/* Puts an owned `expression` at an address, and destroys what was there unless `is_init`. */
static void store(ir_c_body *b, const ir_value *address, const char *expression, bool is_init)
{
    const ir_c_type *type = ir_c_object_type(b->e, address->type);
    const char *old =
        is_init || !type->is_counted ? NULL : ir_c_temporary(b, type->text, ir_c_place(b, address));
    const char *place = ir_c_place_to_write(b, address);

    ir_c_line(&b->code, strcmp(place, expression) == 0 ? "(void)%s;" : "%s = %s;",
              ir_c_bare(b->e, place), ir_c_bare(b->e, expression));
    if (old != NULL)
        ir_c_write_release(b, type, old);
}

static void write_store(ir_c_body *b, const ir_inst *inst)
{
    store(b, ir_inst_operand(inst, 1), ir_c_operand(b, inst, 0),
          !ir_inst_has_flag(inst, IR_FLAG_ASSIGN));
    if (inst->result_count > 0)
        ir_c_project(b, inst->results, ir_inst_operand(inst, 1), "");
}

static void write_copy_addr(ir_c_body *b, const ir_inst *inst)
{
    if (!ir_inst_has_flag(inst, IR_FLAG_TAKE))
        ir_c_retain_value(b, ir_inst_operand(inst, 0));
    store(b, ir_inst_operand(inst, 1), subject(b, inst), ir_inst_has_flag(inst, IR_FLAG_INIT));
}

/* index_addr and index_raw_pointer. */
static void write_index(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *base = ir_inst_operand(inst, 0), *index = ir_inst_operand(inst, 1);

    if (inst->op == IR_OP_INDEX_ADDR)
        ir_c_alias_place(
            b, inst->results,
            ir_c_format(b->e, "%s[%s]", ir_c_peek(b, base), ir_c_bare(b->e, ir_c_peek(b, index))),
            base, index);
    else
        ir_c_define(b, inst->results,
                    ir_c_format(b->e, "%s + %s", ir_c_read(b, base), ir_c_read(b, index)));
}

static void write_pointer_cast(ir_c_body *b, const ir_inst *inst)
{
    ir_c_define(b, inst->results,
                ir_c_format(b->e, "(%s)(void *)%s", ir_c_type_of(b->e, inst->results->type)->text,
                            ir_c_operand(b, inst, 0)));
}

/* C forbids looking at memory as another type, so only casts that it does not see are allowed. */
static void write_bit_cast(ir_c_body *b, const ir_inst *inst)
{
    if (operand_type(b, inst, 0) == result_type(b, inst) ||
        operand_type(b, inst, 0)->kind != IR_C_SCALAR || result_type(b, inst)->kind != IR_C_SCALAR)
        write_same(b, inst);
    else
        ir_c_define(b, inst->results,
                    ir_c_bit_cast(b, ir_inst_operand(inst, 0), inst->results->type));
}

/* The result is a token, of use only to the next rebind_memory. */
static void write_binding(ir_c_body *b, const ir_inst *inst)
{
    ir_c_line(&b->code, "SIL_RETYPE();");
    ir_c_alias(b, inst->results, "0", NULL);
}

static void write_global(ir_c_body *b, const ir_inst *inst)
{
    ir_c_global *global = ir_c_global_named(b->e, ir_inst_symbol(inst));

    if (global == NULL)
        return;
    if (inst->op == IR_OP_ALLOC_GLOBAL)
        global->is_initialized = true;
    else
        ir_c_alias_place(b, inst->results, ir_c_format(b->e, "rt->globals->%s", global->name), NULL,
                         NULL);
}

/* Objects */

static void write_alloc_ref(ir_c_body *b, const ir_inst *inst)
{
    ir_cgen *e = b->e;
    bool is_dynamic = inst->op == IR_OP_ALLOC_REF_DYNAMIC;
    uint32_t tails = inst->operand_count - is_dynamic;
    ir_c_object *object = ir_c_class(e, inst->results->type);
    const char *type = is_dynamic ? ir_c_operand(b, inst, tails) : ir_c_descriptor(e, object);
    const char *size = is_dynamic ? ir_c_format(e, "%s->size", type)
                                  : ir_c_format(e, "sizeof(%s)", object->layout);

    if (tails > 1)
        ir_c_refuse_instruction(b, inst, "it has tail elements of several types");
    ir_c_define(b, inst->results,
                tails == 0 ? ir_c_format(e, "sil_allocate(rt, %s, %s)", type, size)
                           : ir_c_format(e, "sil_allocate_tail(rt, %s, %s, %s, sizeof(%s))", type,
                                         size, ir_c_operand(b, inst, 0),
                                         ir_c_type_of(e, ir_inst_type(inst))->text));
}

static void write_alloc_box(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *box = inst->results->type;

    if (result_type(b, inst)->kind == IR_C_OBJECT && box->kind == IR_TYPE_BOX)
        ir_c_define(
            b, inst->results,
            ir_c_allocation(b->e, ir_c_box(b->e, ir_c_type_of(b->e, box->elements[0]), NULL)));
}

/* The box's descriptor tells the error's type, which is the last that the instruction names. */
static void write_alloc_error(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *type = inst->fields[inst->field_count - 1].type;

    ir_c_define(b, inst->results,
                ir_c_allocation(b->e, ir_c_box(b->e, ir_c_type_of(b->e, type), type)));
}

/* An existential that is no reference or metatype is a box, which only a cast opens. */
static void write_init_any(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *type = ir_type_object(inst->results->type);
    ir_c_object *box = ir_c_box(b->e, result_type(b, inst), type);

    store(b, ir_inst_operand(inst, 0), ir_c_allocation(b->e, box), true);
    ir_c_alias_place(b, inst->results, ir_c_content(b->e, box, subject(b, inst)),
                     ir_inst_operand(inst, 0), NULL);
}

/* The linker has given the existential a box of its own, from which the content was taken. */
static void write_deinit_any(ir_c_body *b, const ir_inst *inst)
{
    ir_c_line(&b->code, "sil_free(rt, %s);", subject(b, inst));
}

static void write_init_metatype(ir_c_body *b, const ir_inst *inst)
{
    if (operand_type(b, inst, 0)->kind != IR_C_EMPTY)
        write_same(b, inst);
    else
        ir_c_define(b, inst->results,
                    ir_c_type_descriptor(b->e, ir_inst_operand(inst, 0)->type->base));
}

static void write_project_box(ir_c_body *b, const ir_inst *inst)
{
    const ir_value *box = ir_inst_operand(inst, 0);
    const ir_type *identity =
        inst->op == IR_OP_PROJECT_BOX ? NULL : ir_type_object(inst->results->type);

    ir_c_alias_place(
        b, inst->results,
        ir_c_content(b->e, ir_c_box(b->e, result_type(b, inst), identity), ir_c_peek(b, box)), box,
        NULL);
}

static void write_ref_element(ir_c_body *b, const ir_inst *inst)
{
    ir_cgen *e = b->e;
    const ir_value *reference = ir_inst_operand(inst, 0);
    const ir_c_object *object = ir_c_class(e, reference->type);

    if (object->content == NULL) {
        ir_c_refuse_instruction(b, inst, "the class declares no such property");
        return;
    }
    const char *selector =
        ir_c_member_selector(e, object->content, ir_inst_part(inst, reference->type));

    ir_c_alias_place(
        b, inst->results,
        ir_c_format(e, "%s%s", ir_c_content(e, object, ir_c_peek(b, reference)), selector),
        reference, NULL);
}

static void write_ref_tail(ir_c_body *b, const ir_inst *inst)
{
    ir_c_define(b, inst->results,
                ir_c_tail(b->e, ir_inst_operand(inst, 0)->type, ir_type_object(inst->results->type),
                          ir_c_operand(b, inst, 0)));
}

static void write_dealloc(ir_c_body *b, const ir_inst *inst)
{
    ir_c_line(&b->code, "sil_free(rt, %s);", ir_c_operand(b, inst, 0));
}

/* The subclasses of the metatype's class have initialised their properties. */
static void write_dealloc_partial(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *failed = ir_inst_operand(inst, 1)->type->base;
    const ir_type *type = ir_inst_operand(inst, 0)->type;

    ir_c_class(b->e, type);
    for (; type != NULL && type != failed && ir_diags_error_count(b->e->diags) == 0;
         type = ir_type_layout(b->e->module, type)->superclass) {
        const ir_c_object *object = ir_c_class(b->e, type);

        if (object->content != NULL)
            ir_c_release(b->e, &b->code, object->content,
                         ir_c_content(b->e, object, ir_c_operand(b, inst, 0)));
    }
    write_dealloc(b, inst);
}

/* is_unique and begin_cow_mutation. */
static void write_is_unique(ir_c_body *b, const ir_inst *inst)
{
    const ir_c_type *type = operand_type(b, inst, 0);
    const char *value = subject(b, inst);
    bool is_optional = type->kind == IR_C_ENUM && type->count == 2 && !type->has_union &&
                       type->members[1].type != NULL;

    if (is_optional) {
        value = ir_c_format(b->e, "%s.tag == 1 && %s.%s", value, value, type->members[1].name);
        type = type->members[1].type;
    }
    if (type->kind != IR_C_OBJECT)
        ir_c_refuse_instruction(b, inst, "its operand is not a reference");
    ir_c_define(b, inst->results, ir_c_format(b->e, "%s->references == 1", value));
    if (inst->result_count > 1)
        ir_c_project(b, &inst->results[1], ir_inst_operand(inst, 0), "");
}

static void write_value_metatype(ir_c_body *b, const ir_inst *inst)
{
    if (result_type(b, inst)->kind != IR_C_EMPTY)
        ir_c_define(b, inst->results, ir_c_format(b->e, "%s->type", subject(b, inst)));
}

/* Identities and markers need a row only where they do more than their trait says. */
static ir_c_writer *const writers[IR_OP_COUNT] = {
    [IR_OP_ABORT_APPLY] = ir_c_write_end_apply,
    [IR_OP_ADDRESS_TO_POINTER] = write_pointer_cast,
    [IR_OP_ALLOC_BOX] = write_alloc_box,
    [IR_OP_ALLOC_EXISTENTIAL_BOX] = write_alloc_error,
    [IR_OP_ALLOC_GLOBAL] = write_global,
    [IR_OP_ALLOC_REF] = write_alloc_ref,
    [IR_OP_ALLOC_REF_DYNAMIC] = write_alloc_ref,
    [IR_OP_ALLOC_STACK] = write_alloc_stack,
    [IR_OP_APPLY] = ir_c_write_apply,
    [IR_OP_BEGIN_APPLY] = ir_c_write_begin_apply,
    [IR_OP_BEGIN_COW_MUTATION] = write_is_unique,
    [IR_OP_BEGIN_UNPAIRED_ACCESS] = write_nothing,
    [IR_OP_BIND_MEMORY] = write_binding,
    [IR_OP_BR] = ir_c_write_br,
    [IR_OP_BUILTIN] = ir_c_write_builtin,
    [IR_OP_CHECKED_CAST_ADDR_BR] = ir_c_write_checked_cast_addr,
    [IR_OP_CHECKED_CAST_BR] = ir_c_write_checked_cast_br,
    [IR_OP_CLASS_METHOD] = write_unresolved_method,
    [IR_OP_COND_BR] = ir_c_write_cond_br,
    [IR_OP_COND_FAIL] = write_cond_fail,
    [IR_OP_CONVERT_ESCAPE_TO_NOESCAPE] = ir_c_write_convert_function,
    [IR_OP_CONVERT_FUNCTION] = ir_c_write_convert_function,
    [IR_OP_COPY_ADDR] = write_copy_addr,
    [IR_OP_COPY_VALUE] = write_retain,
    [IR_OP_DEALLOC_BOX] = write_dealloc,
    [IR_OP_DEALLOC_EXISTENTIAL_BOX] = write_dealloc,
    [IR_OP_DEALLOC_PARTIAL_REF] = write_dealloc_partial,
    [IR_OP_DEALLOC_REF] = write_dealloc,
    [IR_OP_DEALLOC_STACK] = write_dealloc_stack,
    [IR_OP_DEALLOC_STACK_REF] = write_nothing,
    [IR_OP_DEBUG_STEP] = write_nothing,
    [IR_OP_DEBUG_VALUE] = write_nothing,
    [IR_OP_DEINIT_EXISTENTIAL_ADDR] = write_deinit_any,
    [IR_OP_DESTROY_ADDR] = write_release,
    [IR_OP_DESTROY_NOT_ESCAPED_CLOSURE] = write_escape_test,
    [IR_OP_DESTROY_VALUE] = write_release,
    [IR_OP_DESTRUCTURE_STRUCT] = write_destructure,
    [IR_OP_DESTRUCTURE_TUPLE] = write_destructure,
    [IR_OP_DIFFERENTIABILITY_WITNESS_FUNCTION] = ir_c_write_missing_derivative,
    [IR_OP_DIFFERENTIABLE_FUNCTION] = ir_c_write_differentiable_function,
    [IR_OP_DIFFERENTIABLE_FUNCTION_EXTRACT] = ir_c_write_derivative_extract,
    [IR_OP_END_APPLY] = ir_c_write_end_apply,
    [IR_OP_END_UNPAIRED_ACCESS] = write_nothing,
    [IR_OP_ENUM] = write_enum,
    [IR_OP_EXPLICIT_COPY_ADDR] = write_copy_addr,
    [IR_OP_EXPLICIT_COPY_VALUE] = write_retain,
    [IR_OP_FLOAT_LITERAL] = ir_c_write_literal,
    [IR_OP_FUNCTION_REF] = write_nothing,
    [IR_OP_GLOBAL_ADDR] = write_global,
    [IR_OP_INCREMENT_PROFILER_COUNTER] = write_nothing,
    [IR_OP_INDEX_ADDR] = write_index,
    [IR_OP_INDEX_RAW_POINTER] = write_index,
    [IR_OP_INIT_ENUM_DATA_ADDR] = write_projection,
    [IR_OP_INIT_EXISTENTIAL_ADDR] = write_init_any,
    [IR_OP_INIT_EXISTENTIAL_METATYPE] = write_init_metatype,
    [IR_OP_INIT_EXISTENTIAL_REF] = write_same,
    [IR_OP_INJECT_ENUM_ADDR] = write_inject_enum,
    [IR_OP_INTEGER_LITERAL] = ir_c_write_literal,
    [IR_OP_IS_ESCAPING_CLOSURE] = write_escape_test,
    [IR_OP_IS_UNIQUE] = write_is_unique,
    [IR_OP_LOAD] = write_load,
    [IR_OP_LOAD_BORROW] = write_load,
    [IR_OP_LOAD_UNOWNED] = ir_c_write_strengthen,
    [IR_OP_LOAD_WEAK] = ir_c_write_strengthen,
    [IR_OP_MERGE_ISOLATION_REGION] = write_nothing,
    [IR_OP_METATYPE] = write_nothing,
    [IR_OP_PARTIAL_APPLY] = ir_c_write_closure,
    [IR_OP_POINTER_TO_ADDRESS] = write_pointer_cast,
    [IR_OP_PROJECT_BOX] = write_project_box,
    [IR_OP_PROJECT_EXISTENTIAL_BOX] = write_project_box,
    [IR_OP_REBIND_MEMORY] = write_binding,
    [IR_OP_REF_ELEMENT_ADDR] = write_ref_element,
    [IR_OP_REF_TAIL_ADDR] = write_ref_tail,
    [IR_OP_REF_TO_RAW_POINTER] = write_pointer_cast,
    [IR_OP_REF_TO_UNMANAGED] = ir_c_write_weaken,
    [IR_OP_REF_TO_UNOWNED] = ir_c_write_weaken,
    [IR_OP_RELEASE_VALUE] = write_release,
    [IR_OP_RELEASE_VALUE_ADDR] = write_release,
    [IR_OP_RETAIN_VALUE] = write_retain,
    [IR_OP_RETAIN_VALUE_ADDR] = write_retain,
    [IR_OP_RETURN] = ir_c_write_return,
    [IR_OP_SELECT_ENUM] = write_select_enum,
    [IR_OP_SELECT_ENUM_ADDR] = write_select_enum,
    [IR_OP_SPECIFY_TEST] = write_nothing,
    [IR_OP_STORE] = write_store,
    [IR_OP_STORE_BORROW] = write_store,
    [IR_OP_STORE_UNOWNED] = ir_c_write_weaken,
    [IR_OP_STORE_WEAK] = ir_c_write_weaken,
    [IR_OP_STRING_LITERAL] = ir_c_write_string,
    [IR_OP_STRONG_COPY_UNMANAGED_VALUE] = ir_c_write_strengthen,
    [IR_OP_STRONG_COPY_UNOWNED_VALUE] = ir_c_write_strengthen,
    [IR_OP_STRONG_COPY_WEAK_VALUE] = ir_c_write_strengthen,
    [IR_OP_STRONG_RELEASE] = write_release,
    [IR_OP_STRONG_RETAIN] = write_retain,
    [IR_OP_STRUCT] = write_aggregate,
    [IR_OP_STRUCT_ELEMENT_ADDR] = write_projection,
    [IR_OP_STRUCT_EXTRACT] = write_projection,
    [IR_OP_SUPER_METHOD] = write_unresolved_method,
    [IR_OP_SWITCH_ENUM] = ir_c_write_switch_enum,
    [IR_OP_SWITCH_ENUM_ADDR] = ir_c_write_switch_enum,
    [IR_OP_SWITCH_VALUE] = ir_c_write_switch_value,
    [IR_OP_THIN_TO_THICK_FUNCTION] = ir_c_write_closure,
    [IR_OP_THROW] = ir_c_write_throw,
    [IR_OP_THROW_ADDR] = ir_c_write_throw,
    [IR_OP_TRY_APPLY] = ir_c_write_try_apply,
    [IR_OP_TUPLE] = write_aggregate,
    [IR_OP_TUPLE_ELEMENT_ADDR] = write_projection,
    [IR_OP_TUPLE_EXTRACT] = write_projection,
    [IR_OP_UNCHECKED_ADDR_CAST] = write_same,
    [IR_OP_UNCHECKED_BITWISE_CAST] = write_bit_cast,
    [IR_OP_UNCHECKED_ENUM_DATA] = write_projection,
    [IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR] = write_projection,
    [IR_OP_UNCHECKED_TRIVIAL_BIT_CAST] = write_bit_cast,
    [IR_OP_UNCHECKED_VALUE_CAST] = write_bit_cast,
    [IR_OP_UNCONDITIONAL_CHECKED_CAST] = ir_c_write_checked_cast,
    [IR_OP_UNCONDITIONAL_CHECKED_CAST_ADDR] = ir_c_write_checked_cast_addr,
    [IR_OP_UNMANAGED_RELEASE_VALUE] = write_release,
    [IR_OP_UNMANAGED_RETAIN_VALUE] = write_retain,
    [IR_OP_UNMANAGED_TO_REF] = ir_c_write_strengthen,
    [IR_OP_UNOWNED_COPY_VALUE] = ir_c_write_weaken,
    [IR_OP_UNOWNED_RELEASE] = write_release,
    [IR_OP_UNOWNED_RETAIN] = write_retain,
    [IR_OP_UNOWNED_TO_REF] = ir_c_write_strengthen,
    [IR_OP_UNREACHABLE] = write_unreachable,
    [IR_OP_UNWIND] = ir_c_write_return,
    [IR_OP_VALUE_METATYPE] = write_value_metatype,
    [IR_OP_WEAK_COPY_VALUE] = ir_c_write_weaken,
    [IR_OP_WITNESS_METHOD] = write_unresolved_method,
    [IR_OP_YIELD] = ir_c_write_yield,
};

static ir_c_writer *writer_of(ir_op op)
{
    if (writers[op] != NULL)
        return writers[op];
    if (ir_op_has(op, IR_RAW_ONLY | IR_NONCOPYABLE))
        return NULL;
    if (ir_op_has(op, IR_IDENTITY))
        return write_same;
    return ir_op_has(op, IR_MARKER) ? write_nothing : NULL;
}

bool ir_op_can_be_compiled(ir_op op)
{
    return writer_of(op) != NULL;
}

/* Unknown types are refused first, so that no writer meets one. */
static bool has_known_types(ir_c_body *b, const ir_inst *inst)
{
    bool are_known = true;

    for (uint32_t i = 0; i < inst->operand_count; i++)
        are_known &= ir_inst_operand(inst, i)->type != NULL;
    for (uint32_t i = 0; i < inst->result_count; i++)
        are_known &= inst->results[i].type != NULL;
    if (!are_known)
        ir_c_refuse_instruction(b, inst, "the type of a value cannot be inferred");
    return are_known;
}

void ir_c_write_instruction(ir_c_body *b, const ir_inst *inst)
{
    ir_c_writer *writer = writer_of(inst->op);

    if (writer == NULL)
        ir_c_refuse_instruction(b, inst, "it is not supported");
    else if (writer != write_nothing && has_known_types(b, inst))
        writer(b, inst);
}
