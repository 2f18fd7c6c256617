/* Literals and builtins as C expressions.
 *
 * Every integer is held signed. An operation that may wrap is done on the unsigned type. */
#include <inttypes.h>
#include <math.h>

#include "cgen/body.h"
#include "ir/builtins.h"
#include "link/absent.h"

enum { WORD_BITS = 64, FLOAT_BITS = 32, MAX_DIGITS = 17 };

const char *ir_c_bit_cast(ir_c_body *b, const ir_value *value, const ir_type *type)
{
    return ir_c_format(b->e, "(union { %s from; %s to; }){%s}.to",
                       ir_c_type_of(b->e, value->type)->text, ir_c_type_of(b->e, type)->text,
                       ir_c_read(b, value));
}

/* The shortest digits that give the number back. */
static const char *float_text(ir_cgen *e, double number, bool is_narrow)
{
    const char *sign = signbit(number) ? "-" : "";
    char *text = NULL;

    if (!isfinite(number))
        return ir_c_format(e, "(%s(%s)%s)", sign, is_narrow ? "float" : "double",
                           isnan(number) ? "NAN" : "INFINITY");
    number = fabs(number);
    for (int digits = is_narrow ? 6 : 15; digits <= MAX_DIGITS; digits++) {
        text = ir_arena_printf(&e->arena, "%.*g", digits, number);
        if ((is_narrow ? (double)strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    char *point = text + strspn(text, "0123456789");

    if (*point != '\0' && *point != 'e')
        *point = '.'; /* whatever the locale has */
    const char *digits =
        ir_c_format(e, "%s%s%s", text, *point == '\0' ? ".0" : "", is_narrow ? "f" : "");

    return *sign == '\0' ? digits : ir_c_format(e, "(-%s)", digits);
}

static const char *integer_text(ir_cgen *e, int64_t number, uint8_t bits)
{
    if (bits == 1)
        return number != 0 ? "true" : "false";
    if (number == INT64_MIN)
        return "INT64_MIN";
    return ir_c_format(e, number < 0 ? "(%" PRId64 ")" : "%" PRId64, number);
}

/* By its bits, since C's NAN has no payload. */
static const char *nan_text(ir_cgen *e, uint8_t bits, const char *literal)
{
    ir_scalar pattern = {0};

    ir_scalar_parse((ir_scalar_type){.bits = bits}, literal, &pattern);
    return ir_c_format(e, "(union { int%u_t from; %s to; }){%s}.to", bits,
                       bits == FLOAT_BITS ? "float" : "double",
                       integer_text(e, pattern.integer, bits));
}

void ir_c_write_literal(ir_c_body *b, const ir_inst *inst)
{
    const ir_type *type = inst->results->type;
    ir_scalar value;

    if (ir_c_type_of(b->e, type)->kind != IR_C_SCALAR || type->kind != IR_TYPE_BUILTIN)
        return;
    ir_scalar_type scalar = ir_scalar_type_named(type->name);

    if (!ir_scalar_parse(scalar, ir_inst_number(inst), &value))
        ir_c_refuse_instruction(b, inst, "the number needs more than 64 bits");
    else if (scalar.is_float && isnan(value.real) && scalar.bits <= WORD_BITS)
        ir_c_alias(b, inst->results, nan_text(b->e, scalar.bits, ir_inst_number(inst)), NULL);
    else if (scalar.is_float)
        ir_c_alias(b, inst->results, float_text(b->e, value.real, scalar.bits == FLOAT_BITS), NULL);
    else
        ir_c_alias(b, inst->results, integer_text(b->e, value.integer, scalar.bits), NULL);
}

void ir_c_write_string(ir_c_body *b, const ir_inst *inst)
{
    const ir_field *encoding = ir_inst_field(inst, IR_FIELD_WORD);

    if (encoding != NULL && strcmp(encoding->name, "utf8") != 0)
        ir_c_refuse_instruction(b, inst, "it is not UTF-8");
    ir_c_alias(b, inst->results,
               ir_c_format(b->e, "(sil_pointer)%s", ir_c_string(b->e, ir_inst_string(inst))), NULL);
}

typedef struct operation {
    ir_c_body *b;
    const ir_inst *inst;
    ir_builtin builtin;
    const ir_primitive_info *info;
    const char *result; /* its C type */
} operation;

static const char *operand(const operation *op, uint32_t index)
{
    return ir_c_operand(op->b, op->inst, index);
}

/* Whether the operand's text is a number, perhaps by way of wrappers. */
static bool is_literal(const operation *op, uint32_t index)
{
    const char *text = operand(op, index);

    return text[strspn(text, "(-0123456789)")] == '\0' || strcmp(text, "INT64_MIN") == 0;
}

static const char *as_signed(const operation *op, const char *value)
{
    return op->builtin.operand.bits == 1 ? ir_c_format(op->b->e, "-(int64_t)%s", value) : value;
}

/* As a uint64_t, because C would do arithmetic on narrower types as signed. */
static const char *as_unsigned(ir_cgen *e, const char *value, uint8_t bits)
{
    if (bits == 1 || bits == WORD_BITS)
        return ir_c_format(e, "(uint64_t)%s", value);
    return ir_c_format(e, "(uint64_t)(uint%u_t)%s", bits, value);
}

static const char *widened(const operation *op, uint32_t index, bool is_signed)
{
    return is_signed ? as_signed(op, operand(op, index))
                     : as_unsigned(op->b->e, operand(op, index), op->builtin.operand.bits);
}

/* In a variable, since compilers warn of what they can see: x < x, a zero divisor behind a trap. */
static const char *hidden(const operation *op, uint32_t index, bool is_signed)
{
    return ir_c_temporary(op->b, is_signed ? "int64_t" : "uint64_t", widened(op, index, is_signed));
}

static const char *narrowed(ir_cgen *e, const char *value, uint8_t bits)
{
    if (bits == 1)
        return ir_c_format(e, "(bool)((%s) & 1)", value);
    return ir_c_format(e, "(int%u_t)(%s)", bits, value);
}

static const char *float_arithmetic(const operation *op)
{
    ir_cgen *e = op->b->e;
    const char *suffix = op->builtin.operand.bits == FLOAT_BITS ? "f" : "", *arguments = "";
    bool is_in_runtime = *op->info->c == '\0';

    if (op->info->family != IR_FAMILY_MATH && !is_in_runtime) {
        if (op->info->arity == 1)
            return ir_c_format(e, "%s%s", op->info->c, operand(op, 0));
        const char *text = ir_c_format(e, "%s %s %s", operand(op, 0), op->info->c, operand(op, 1));

        return op->info->family == IR_FAMILY_FLOAT_UNORDERED ? ir_c_format(e, "!(%s)", text) : text;
    }
    for (uint32_t i = 0; i < op->info->arity; i++)
        arguments = ir_c_list(e, arguments, operand(op, i));
    return is_in_runtime ? ir_c_format(e, "sil_%s%s(%s)", op->info->stem, suffix, arguments)
                         : ir_c_format(e, "%s%s(%s)", op->info->c, suffix, arguments);
}

static const char *integer_arithmetic(const operation *op)
{
    ir_cgen *e = op->b->e;
    bool is_signed = op->info->family == IR_FAMILY_SIGNED;
    uint8_t bits = op->builtin.operand.bits;

    if (op->builtin.primitive == IR_PRIM_SMIN)
        return narrowed(
            e, ir_c_format(e, "sil_smin(%s, %s)", widened(op, 0, true), widened(op, 1, true)),
            bits);
    if (strchr("&|^", *op->info->c) != NULL) {
        const char *left = operand(op, 0);

        if (*op->info->c == '^' && strcmp(operand(op, 1), "true") == 0)
            return ir_c_negation(e, left);
        /* Compilers take `2 ^ 8` for a mistaken power. */
        if (is_literal(op, 0))
            left = ir_c_temporary(op->b, op->result, left);
        return ir_c_format(e, "%s %s %s", left, op->info->c, operand(op, 1));
    }
    bool is_total = strchr("+-*", *op->info->c) != NULL;

    if (is_total && bits == WORD_BITS)
        return ir_c_format(e, "sil_%s(%s, %s)", op->info->stem, ir_c_bare(e, operand(op, 0)),
                           ir_c_bare(e, operand(op, 1)));
    const char *left = is_total ? widened(op, 0, false) : hidden(op, 0, is_signed);
    const char *right = is_total ? widened(op, 1, false) : hidden(op, 1, is_signed);

    return narrowed(e, ir_c_format(e, "%s %s %s", left, op->info->c, right), bits);
}

static const char *integer_comparison(const operation *op)
{
    bool is_signed = op->info->family == IR_FAMILY_SIGNED_COMPARE;
    const char *left = widened(op, 0, is_signed), *right = widened(op, 1, is_signed);
    bool has_literal = is_literal(op, 0) || is_literal(op, 1);

    if ((!is_signed && has_literal) || op->builtin.operand.bits < WORD_BITS ||
        strcmp(left, right) == 0) {
        left = hidden(op, 0, is_signed);
        right = hidden(op, 1, is_signed);
    }
    return ir_c_format(op->b->e, "%s %s %s", left, op->info->c, right);
}

static const char *overflowing_arithmetic(const operation *op)
{
    ir_cgen *e = op->b->e;
    bool is_signed = op->info->family == IR_FAMILY_SIGNED_OVERFLOW;
    uint8_t bits = op->builtin.operand.bits;
    const char *wide = ir_c_temporary(op->b, is_signed ? "int64_t" : "uint64_t", "0");
    const char *overflow =
        ir_c_temporary(op->b, "bool",
                       ir_c_format(e, "sil_%s(%s, %s, &%s)", op->info->stem,
                                   widened(op, 0, is_signed), widened(op, 1, is_signed), wide));
    const char *result = bits == WORD_BITS && is_signed ? wide : narrowed(e, wide, bits);

    if (bits < WORD_BITS)
        overflow = ir_c_format(e, "%s || %s != %s", overflow, wide,
                               is_signed ? as_signed(op, result) : as_unsigned(e, result, bits));
    return ir_c_format(e, "(%s){%s, %s}", op->result, result, overflow);
}

static const char *conversion(const operation *op)
{
    ir_cgen *e = op->b->e;
    uint8_t bits = op->builtin.result.bits;

    switch (op->builtin.primitive) {
    case IR_PRIM_BITCAST:
        return ir_c_bit_cast(op->b, ir_inst_operand(op->inst, 0), op->inst->results->type);
    case IR_PRIM_TRUNC:
    case IR_PRIM_ZEXT:
        return narrowed(e, widened(op, 0, false), bits);
    case IR_PRIM_SEXT:
        return narrowed(e, widened(op, 0, true), bits);
    case IR_PRIM_SITOFP:
    case IR_PRIM_UITOFP:
        return ir_c_format(e, "(%s)%s", op->result,
                           widened(op, 0, op->builtin.primitive == IR_PRIM_SITOFP));
    case IR_PRIM_FPTOSI:
    case IR_PRIM_FPTOUI:
        return narrowed(
            e,
            ir_c_format(e, "(%s)%s",
                        op->builtin.primitive == IR_PRIM_FPTOSI ? "int64_t" : "uint64_t",
                        ir_c_temporary(op->b, "double", operand(op, 0))),
            bits);
    default:
        return ir_c_format(e, "(%s)%s", op->result, operand(op, 0));
    }
}

/* The number fits if it has the same bits and sign when it is widened again. */
static const char *checked_conversion(const operation *op)
{
    ir_cgen *e = op->b->e;
    bool is_from_signed = op->info->stem[0] == 's', is_to_signed = op->info->stem[5] == 's';
    uint8_t bits = op->builtin.result.bits;
    const char *wide = hidden(op, 0, is_from_signed), *result = narrowed(e, wide, bits);
    const char *again = !is_to_signed ? as_unsigned(e, result, bits)
                        : bits == 1   ? ir_c_format(e, "(uint64_t)-(int64_t)%s", result)
                                      : ir_c_format(e, "(uint64_t)%s", result);
    const char *overflow =
        ir_c_format(e, "(uint64_t)%s != %s", wide, ir_c_temporary(op->b, "uint64_t", again));

    /* A literal is kept modulo 2^64, so its top bit may be no sign. */
    if (is_from_signed != is_to_signed && !op->builtin.operand.is_literal)
        overflow = ir_c_format(e, "%s || (int64_t)%s < 0", overflow, wide);
    return ir_c_format(e, "(%s){%s, %s}", op->result, result, overflow);
}

/* The closures of the function that the second operand names, with the first operand's type. */
static ir_c_closure *closure_in_question(const operation *op)
{
    const ir_signature *open = ir_inst_operand(op->inst, 0)->type->signature;
    ir_func *func = ir_c_direct_callee(op->b, ir_inst_operand(op->inst, 1));

    if (open == NULL || func == NULL || open->is_differentiable) {
        ir_c_refuse_instruction(op->b, op->inst, "it needs a closure and a function_ref");
        return NULL;
    }
    if (func->first == NULL || func->type->signature->param_count < open->param_count)
        return NULL;
    return ir_c_closure_of(op->b->e, func->type, func,
                           func->type->signature->param_count - open->param_count);
}

static const char *closure_test(const operation *op)
{
    ir_c_closure *closure = closure_in_question(op);

    if (closure == NULL)
        return "false";
    return ir_c_format(op->b->e, "%s.code == %s", operand(op, 0),
                       ir_c_closure_code(op->b->e, closure));
}

static void write_capture(const operation *op)
{
    ir_cgen *e = op->b->e;
    const ir_c_closure *closure = closure_in_question(op);
    const ir_inst *index = ir_inst_operand(op->inst, 2)->inst;

    if (closure == NULL || closure->context == NULL || index == NULL ||
        index->op != IR_OP_INTEGER_LITERAL) {
        ir_c_refuse_instruction(op->b, op->inst, "the function has no such capture");
        return;
    }
    const ir_c_type *content = closure->context->content;
    unsigned long position = strtoul(ir_inst_number(index), NULL, 10);

    if (position >= content->count ||
        content->members[position].type != ir_c_type_of(e, op->inst->results->type)) {
        ir_c_refuse_instruction(op->b, op->inst, "the function has no capture of that type there");
        return;
    }
    const char *context = ir_c_format(e, "%s.context", operand(op, 0));

    ir_c_define(op->b, op->inst->results,
                ir_c_format(e, "%s._%lu", ir_c_content(e, closure->context, context), position));
    if (!ir_type_is_address(op->inst->results->type))
        ir_c_retain_value(op->b, op->inst->results);
}

static const char *cells_of(const operation *op)
{
    ir_cgen *e = op->b->e;
    const ir_type *type = ir_inst_operand(op->inst, 1)->type;
    ir_c_kind kind = ir_c_type_of(e, ir_type_object(type))->kind;
    const char *object =
        ir_type_is_address(type) ? ir_c_place(op->b, ir_inst_operand(op->inst, 1)) : operand(op, 1);

    if (kind == IR_C_CLOSURE)
        object = ir_c_format(e, "%s.context", object);
    else if (type == ir_type_builtin(e->module, "RawPointer"))
        object = ir_c_format(e, "sil_owner(%s)", object);
    else if (kind != IR_C_OBJECT)
        ir_c_refuse_instruction(op->b, op->inst, "its operand is not an object");
    const char *call = ir_c_format(e, "sil_cells_of(rt, %s, %s, %s, %s)", operand(op, 0), object,
                                   operand(op, 2), operand(op, 3));

    return kind == IR_C_CLOSURE ? ir_c_format(e, "%s == NULL ? 0 : %s", object, call) : call;
}

static const char *once_token(const operation *op)
{
    return ir_c_temporary(op->b, "int64_t *", ir_c_format(op->b->e, "(void *)%s", operand(op, 0)));
}

static const char *once_claim(const operation *op)
{
    const char *token = once_token(op);
    const char *is_first = ir_c_temporary(op->b, "bool", ir_c_format(op->b->e, "*%s == 0", token));

    ir_c_line(&op->b->code, "*%s = -1;", token);
    return is_first;
}

static void write_once(const operation *op)
{
    ir_c_body *b = op->b;
    ir_func *func = ir_c_direct_callee(b, ir_inst_operand(op->inst, 1));

    if (func == NULL) {
        ir_c_refuse_instruction(b, op->inst, "its function is not a function_ref");
        return;
    }
    const char *token = once_token(op);

    ir_c_line(&b->code, "if (*%s == 0) {\n        *%s = -1;\n        %s(rt%s);\n    }", token,
              token, ir_c_function_name(b->e, func),
              func->type->signature->param_count > 0 ? ", NULL" : "");
}

/* swiftc's records lie after an object's header. Nothing frees the later ones before the end. */
static const char *record_allocation(const operation *op, uint32_t metatype)
{
    ir_cgen *e = op->b->e;
    const ir_type *record = ir_inst_operand(op->inst, metatype)->type->base;

    return ir_c_format(
        e, "sil_allocate(rt, %s, sizeof(struct sil_object) + sizeof(%s))",
        ir_c_descriptor(e, ir_c_box(e, ir_c_struct(e, "", NULL, 0), NULL)),
        ir_c_type_of(e, ir_type_substitute(e->module, record, NULL, (ir_type_list){0}))->text);
}

/* An expression, or NULL if the statements have been written. */
static const char *special_operation(const operation *op)
{
    ir_c_body *b = op->b;

    switch (op->builtin.primitive) {
    case IR_PRIM_TRAP:
        ir_c_line(&b->code, "sil_trap(\"trap\");");
        return NULL;
    case IR_PRIM_IDENTITY_OF_TYPE:
    case IR_PRIM_PTRTOINT:
        return ir_c_format(b->e, "(intptr_t)%s", operand(op, 0));
    case IR_PRIM_LITERAL_BYTE:
        return ir_c_format(b->e, "(%s)sil_literal_byte(%s, %s)", op->result, operand(op, 0),
                           operand(op, 1));
    case IR_PRIM_PRINT_BYTE:
        ir_c_line(&b->code, "SIL_PRINT((unsigned char)%s);", operand(op, 0));
        return NULL;
    case IR_PRIM_PRINT_ERROR_BYTE:
        b->e->needs_host = true;
        ir_c_line(&b->code, "SIL_PRINT_ERROR((unsigned char)%s);", operand(op, 0));
        return NULL;
    case IR_PRIM_HOST_RANDOM:
        b->e->needs_host = true;
        return "(int64_t)SIL_RANDOM()";
    case IR_PRIM_HOST_CLOCK:
        b->e->needs_host = true;
        return "sil_clock()";
    case IR_PRIM_SAME_TEXT:
        return ir_c_format(b->e,
                           "sil_same_text((const char *)(intptr_t)%s, (const char *)(intptr_t)%s)",
                           operand(op, 0), operand(op, 1));
    case IR_PRIM_SAME_IDENTITY:
        return ir_c_format(b->e, "%s == %s", ir_c_temporary(b, "const void *", operand(op, 0)),
                           operand(op, 1));
    case IR_PRIM_IDENTITY_OF:
        b->e->tracks_objects = true;
        return ir_c_format(b->e, "sil_identity_of(rt, %s)", operand(op, 0));
    case IR_PRIM_REPORT_TRAP:
        ir_c_line(&b->code, "sil_trap((const char *)(intptr_t)%s);", operand(op, 0));
        return NULL;
    case IR_PRIM_UNEXPECTED_ERROR:
        ir_c_line(&b->code, "sil_trap(\"'try!' expression unexpectedly raised an error\");");
        return NULL;
    case IR_PRIM_ONCE:
        write_once(op);
        return NULL;
    case IR_PRIM_ONCE_CLAIM:
        return once_claim(op);
    case IR_PRIM_CELLS_OPEN:
    case IR_PRIM_CELLS_CLOSE:
        b->e->needs_heap = true;
        return ir_c_format(b->e, "sil_%s(rt, %s)", op->info->stem, operand(op, 0));
    case IR_PRIM_CELLS_OF:
        return cells_of(op);
    case IR_PRIM_CLOSURE_IS:
        return closure_test(op);
    case IR_PRIM_CLOSURE_CAPTURE:
        write_capture(op);
        return NULL;
    case IR_PRIM_PIN:
    case IR_PRIM_UNPIN:
    case IR_PRIM_PINNED_COUNT:
    case IR_PRIM_PINNED_ORDER:
        b->e->needs_heap = true;
        return ir_c_format(b->e, "sil_%s(%s, %s)", op->info->stem, operand(op, 0), operand(op, 1));
    case IR_PRIM_PINNED_ELEMENTS:
        b->e->needs_heap = true;
        return ir_c_format(b->e, "sil_pinned_elements(%s)", operand(op, 0));
    case IR_PRIM_CREATE_CONTEXT:
        return record_allocation(op, 0);
    case IR_PRIM_PROJECT_CONTEXT:
        return ir_c_format(b->e, "(sil_pointer)(%s + 1)", operand(op, 0));
    case IR_PRIM_ALLOCATE_SUBCONTEXT:
        return ir_c_format(b->e, "(sil_pointer)(%s + 1)", record_allocation(op, 1));
    default:
        ir_c_refuse(b->e, "unsupported-instruction", "cannot compile the builtin \"%s\" to C%s",
                    ir_inst_string(op->inst),
                    ir_why_no_builtin(b->e->module, op->inst, &b->e->arena));
        return NULL;
    }
}

static const char *expression(const operation *op)
{
    switch (op->info->family) {
    case IR_FAMILY_FLOAT:
    case IR_FAMILY_MATH:
    case IR_FAMILY_FLOAT_COMPARE:
    case IR_FAMILY_FLOAT_UNORDERED:
        return float_arithmetic(op);
    case IR_FAMILY_SIGNED:
    case IR_FAMILY_UNSIGNED:
        return integer_arithmetic(op);
    case IR_FAMILY_SIGNED_COMPARE:
    case IR_FAMILY_UNSIGNED_COMPARE:
        return integer_comparison(op);
    case IR_FAMILY_SIGNED_OVERFLOW:
    case IR_FAMILY_UNSIGNED_OVERFLOW:
        return overflowing_arithmetic(op);
    case IR_FAMILY_CONVERT:
        return conversion(op);
    case IR_FAMILY_CHECKED_CONVERT:
        return checked_conversion(op);
    case IR_FAMILY_HINT:
        return NULL;
    default:
        return special_operation(op);
    }
}

/* Compilers would warn of comparing a narrow integer that they see widened. */
static bool may_be_put_off(ir_builtin builtin)
{
    ir_family family = ir_primitive_describe(builtin.primitive)->family;

    return ir_primitive_is_arithmetic(builtin.primitive) && family != IR_FAMILY_MATH &&
           family != IR_FAMILY_SIGNED_OVERFLOW && family != IR_FAMILY_UNSIGNED_OVERFLOW &&
           family != IR_FAMILY_CHECKED_CONVERT &&
           (family != IR_FAMILY_CONVERT || builtin.result.is_float);
}

/* Such as the conversions between Word and Int64, which are one type in C. */
static bool changes_nothing(const operation *op)
{
    ir_family family = op->info->family;

    return family == IR_FAMILY_IDENTITY || op->builtin.primitive == IR_PRIM_STOP_DERIVATIVE ||
           (family == IR_FAMILY_CONVERT &&
            strcmp(op->result, ir_c_type_of(op->b->e, ir_inst_operand(op->inst, 0)->type)->text) ==
                0);
}

void ir_c_write_builtin(ir_c_body *b, const ir_inst *inst)
{
    operation op = {b, inst, .builtin = ir_builtin_decode(ir_inst_string(inst))};

    op.info = ir_primitive_describe(op.builtin.primitive);
    op.result = ir_c_type_of(b->e, inst->results->type)->text;
    if (inst->operand_count < op.info->arity) {
        ir_c_refuse_instruction(b, inst, "it has too few operands");
        return;
    }
    if (changes_nothing(&op)) {
        ir_c_project(b, inst->results, ir_inst_operand(inst, 0), "");
        return;
    }
    const char *text = expression(&op);

    if (text == NULL)
        return;
    if (may_be_put_off(op.builtin))
        ir_c_define_pure(b, inst->results, text);
    else
        ir_c_define(b, inst->results, text);
}
