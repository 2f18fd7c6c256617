/* The derivatives of the primitives, and the formulas in which they are written. */
#include "autodiff/analysis/rules.h"

#include "autodiff/codegen/build_helpers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
#define RULE(primitive, ...) [IR_PRIM_##primitive] = {true, {__VA_ARGS__}}
#define ZERO           {IR_TERM_ZERO, NULL, NULL}
#define PLUS           {IR_TERM_PLUS, NULL, NULL}
#define MINUS          {IR_TERM_MINUS, NULL, NULL}
#define TIMES(f)       {IR_TERM_PLUS, NULL, f}
#define MINUS_TIMES(f) {IR_TERM_MINUS, NULL, f}
#define OVER(f)        {IR_TERM_PLUS, f, NULL}
#define MINUS_OVER(f)  {IR_TERM_MINUS, f, NULL}
#define RATIO(f, g)       {IR_TERM_PLUS, g, f}
#define MINUS_RATIO(f, g) {IR_TERM_MINUS, g, f}

/* z = primitive(x, y, w). No formula overflows, underflows or cancels where x, y, z and the slope
 * are all normal numbers. */
static const ir_derivative_rule rules[IR_PRIM_COUNT] = {
    RULE(FADD,       PLUS, PLUS),
    RULE(FSUB,       PLUS, MINUS),
    RULE(FNEG,       MINUS),
    RULE(FMUL,       TIMES("y"), TIMES("x")),
    RULE(SCALE,      TIMES("y"), TIMES("x")),
    RULE(FDIV,       OVER("y"), MINUS_RATIO("z", "y")),
    RULE(UNSCALE,    OVER("y"), MINUS_RATIO("z", "y")),
    RULE(FMA,        TIMES("y"), TIMES("x"), PLUS),
    RULE(FREM,       PLUS, MINUS_TIMES("round(x / y - z / y)")),
    RULE(REMAINDER,  PLUS, MINUS_TIMES("round(x / y - z / y)")),
    RULE(FPEXT,      PLUS),
    RULE(FPTRUNC,    PLUS),
    RULE(FABS,       TIMES("copysign(1, x)")),
    RULE(COPYSIGN,   TIMES("copysign(1, x) * copysign(1, y)"), ZERO),

    RULE(SQRT,  OVER("z + z")),
    RULE(CBRT,  OVER("3 * z * z")),
    RULE(HYPOT, TIMES("unscale(x, z)"), TIMES("unscale(y, z)")),
    /* A negative power is treated like a quotient. As in Swift, the exponent has no slope where the
     * base is not positive. */
    RULE(POW,   RATIO("scale(0 > y, y * z) + scale(1 - (0 > y), pow_slope(x, y, z))",
                      "scale(0 > y, x) + (1 - (0 > y))"),
                TIMES("scale(z, scale(x > 0, log(x)))")),
    RULE(POW_SLOPE, TIMES("scale(y, pow_slope(x, y - 1, pow(x, y - 1)))"),
                    TIMES("pow(x, y - 1) + scale(z, scale(x > 0, log(x)))"), ZERO),
    RULE(EXP,   TIMES("z")),
    RULE(EXP2,  TIMES("z * 0.6931471805599453")),
    RULE(EXPM1, TIMES("exp(x)")),
    RULE(LOG,   OVER("x")),
    RULE(LOG2,  RATIO("1.4426950408889634", "x")),
    RULE(LOG10, RATIO("0.4342944819032518", "x")),
    RULE(LOG1P, OVER("1 + x")),

    RULE(SIN,   TIMES("cos(x)")),
    RULE(COS,   MINUS_TIMES("sin(x)")),
    RULE(TAN,   TIMES("1 + z * z")),
    RULE(ASIN,  OVER("sqrt((1 - x) * (1 + x))")),
    RULE(ACOS,  MINUS_OVER("sqrt((1 - x) * (1 + x))")),
    /* 1 / (1 + x * x), with both terms divided so that neither overflows while x is finite. */
    RULE(ATAN,  RATIO("1 / (1 + fabs(x))", "1 / (1 + fabs(x)) + scale(x, scale(x, 1 / (1 + fabs(x))))")),
    RULE(ATAN2, RATIO("unscale(y, hypot(x, y))", "hypot(x, y)"),
                MINUS_RATIO("unscale(x, hypot(x, y))", "hypot(x, y)")),
    RULE(SINH,  TIMES("cosh(x)")),
    RULE(COSH,  TIMES("sinh(x)")),
    RULE(TANH,  TIMES("tanh_slope(x, z)")),
    RULE(TANH_SLOPE, MINUS_TIMES("2 * y * z"), ZERO),
    RULE(ASINH, OVER("hypot(x, 1)")),
    RULE(ACOSH, OVER("sqrt(x - 1) * sqrt(x + 1)")),
    RULE(ATANH, OVER("(1 - x) * (1 + x)")),
    RULE(ERF,   TIMES("1.1283791670955126 * exp(0 - x * x)")),
    RULE(ERFC,  MINUS_TIMES("1.1283791670955126 * exp(0 - x * x)")),
    RULE(BESSEL_J, ZERO, TIMES("(bessel_j(x - 1, y) - bessel_j(x + 1, y)) / 2")),
    RULE(BESSEL_Y, ZERO, TIMES("(bessel_y(x - 1, y) - bessel_y(x + 1, y)) / 2")),

    RULE(FLOOR,  ZERO),
    RULE(CEIL,   ZERO),
    RULE(FTRUNC, ZERO),
    RULE(ROUND,  ZERO),
    RULE(RINT,   ZERO),
    RULE(STOP_DERIVATIVE, ZERO),
};
/* clang-format on */

const ir_derivative_rule *ir_derivative_rule_of(ir_primitive primitive)
{
    return rules[primitive].exists ? &rules[primitive] : NULL;
}

static ir_value *variable(char letter, const ir_inst *primitive)
{
    static const char operands[] = "xyw";

    return letter == 'z'
               ? primitive->results
               : ir_inst_operand(primitive, (uint32_t)(strchr(operands, letter) - operands));
}

typedef struct formula_reader {
    ir_builder *b;
    const char *next;
    const ir_inst *primitive;
} formula_reader;

static bool accept(formula_reader *reader, char symbol)
{
    reader->next += strspn(reader->next, " ");
    if (*reader->next != symbol)
        return false;
    reader->next++;
    return true;
}

static ir_value *read_formula(formula_reader *reader);

/* Not strtod(), whose decimal point depends on the locale of the program that embeds us. */
static double read_number(formula_reader *reader)
{
    double divisor = 1;
    uint64_t digits = 0;

    for (bool is_fraction = false; isdigit((unsigned char)*reader->next) || *reader->next == '.';
         reader->next++) {
        if (*reader->next == '.') {
            is_fraction = true;
        } else {
            digits = digits * 10 + (uint64_t)(*reader->next - '0');
            divisor *= is_fraction ? 10 : 1;
        }
    }
    return (double)digits / divisor;
}

/* A primitive goes by its name in libm if it has one, or else by its stem. */
static const char *stem_of(const char *name, size_t length)
{
    for (ir_primitive primitive = IR_PRIM_UNKNOWN + 1;; primitive++) {
        const ir_primitive_info *info = ir_primitive_describe(primitive);
        const char *known = info->family == IR_FAMILY_MATH ? info->c : info->stem;

        if (strncmp(known, name, length) == 0 && known[length] == '\0')
            return info->stem;
    }
}

static ir_value *read_call(formula_reader *reader, size_t name_length)
{
    const char *stem = stem_of(reader->next, name_length);
    ir_value *arguments[IR_MAX_RULE_TERMS];
    uint32_t count = 0;

    reader->next += name_length + 1;
    do
        arguments[count++] = read_formula(reader);
    while (count < IR_COUNT_OF(arguments) && accept(reader, ','));
    accept(reader, ')');
    return ir_emit_arithmetic(reader->b, stem, (ir_values){arguments, count});
}

static ir_value *read_primary(formula_reader *reader)
{
    if (accept(reader, '(')) {
        ir_value *inner = read_formula(reader);
        accept(reader, ')');
        return inner;
    }
    size_t letters = strspn(reader->next, "abcdefghijklmnopqrstuvwxyz_");
    if (letters == 0)
        return ir_build_float(reader->b, reader->primitive->results->type, read_number(reader));
    return letters == 1 ? variable(*reader->next++, reader->primitive) : read_call(reader, letters);
}

static ir_value *read_product(formula_reader *reader)
{
    ir_value *value = read_primary(reader);

    for (const char *stem; (stem = accept(reader, '*')   ? "fmul"
                                   : accept(reader, '/') ? "fdiv"
                                                         : NULL) != NULL;)
        value = ir_emit_arithmetic(reader->b, stem, IR_VALUES(value, read_primary(reader)));
    return value;
}

static ir_value *read_sum(formula_reader *reader)
{
    ir_value *value = read_product(reader);

    for (const char *stem; (stem = accept(reader, '+')   ? "fadd"
                                   : accept(reader, '-') ? "fsub"
                                                         : NULL) != NULL;)
        value = ir_emit_arithmetic(reader->b, stem, IR_VALUES(value, read_product(reader)));
    return value;
}

/* A comparison gives 1 or 0, and NaN counts as greater so that it is not hidden. */
static ir_value *read_formula(formula_reader *reader)
{
    ir_value *value = read_sum(reader);
    char name[sizeof("uitofp_Int1_FPIEEE64")];

    if (!accept(reader, '>'))
        return value;
    snprintf(name, sizeof(name), "fcmp_ugt_%s", value->type->name);
    ir_value *is_greater = ir_build_builtin(reader->b, name, IR_VALUES(value, read_sum(reader)),
                                            ir_type_builtin(reader->b->func->module, "Int1"));
    snprintf(name, sizeof(name), "uitofp_Int1_%s", value->type->name);
    return ir_build_builtin(reader->b, name, IR_VALUES(is_greater), value->type);
}

ir_value *ir_emit_formula(ir_builder *b, const char *formula, const ir_inst *primitive)
{
    formula_reader reader = {b, formula, primitive};

    return read_formula(&reader);
}
