/* The derivatives of the primitives, and the formulas in which they are written. */
#include "diff/rules.h"

#include "diff/idiom.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
#define RULE(primitive, ...) [IR_PRIM_##primitive] = {true, {__VA_ARGS__}}
#define ZERO           {IR_TERM_ZERO, NULL}
#define PLUS           {IR_TERM_PLUS, NULL}
#define MINUS          {IR_TERM_MINUS, NULL}
#define TIMES(f)       {IR_TERM_TIMES, f}
#define MINUS_TIMES(f) {IR_TERM_MINUS_TIMES, f}
#define OVER(f)        {IR_TERM_OVER, f}
#define SCALED(f)      {IR_TERM_SCALED, f}

/* z = primitive(x, y, w). A quotient reuses z, which avoids y * y and its overflow. */
static const ir_rule rules[IR_PRIM_COUNT] = {
    RULE(FADD,      PLUS, PLUS),
    RULE(FSUB,      PLUS, MINUS),
    RULE(FNEG,      MINUS),
    RULE(FMUL,      TIMES("y"), TIMES("x")),
    RULE(FDIV,      OVER("y"), MINUS_TIMES("z / y")),
    RULE(FMA,       TIMES("y"), TIMES("x"), PLUS),
    RULE(SCALE,     SCALED("y"), TIMES("x")),
    RULE(FREM,      PLUS, MINUS_TIMES("round((x - z) / y)")),
    RULE(REMAINDER, PLUS, MINUS_TIMES("round((x - z) / y)")),
    RULE(FPEXT,     PLUS),
    RULE(FPTRUNC,   PLUS),
    RULE(FABS,      TIMES("copysign(1, x)")),
    RULE(COPYSIGN,  TIMES("copysign(1, x) * copysign(1, y)"), ZERO),

    RULE(SQRT,  SCALED("0.5 / z")),
    RULE(CBRT,  SCALED("1 / (3 * z * z)")),
    RULE(HYPOT, SCALED("x / z"), SCALED("y / z")),
    RULE(POW,   SCALED("scale(y, pow(x, y - 1))"), SCALED("scale(z, log(x))")),
    RULE(EXP,   SCALED("z")),
    RULE(EXP2,  SCALED("z * 0.6931471805599453")),
    RULE(EXPM1, SCALED("exp(x)")),
    RULE(LOG,   SCALED("1 / x")),
    RULE(LOG2,  SCALED("1.4426950408889634 / x")),
    RULE(LOG10, SCALED("0.4342944819032518 / x")),
    RULE(LOG1P, SCALED("1 / (1 + x)")),

    RULE(SIN,   TIMES("cos(x)")),
    RULE(COS,   MINUS_TIMES("sin(x)")),
    RULE(TAN,   TIMES("1 + z * z")),
    RULE(ASIN,  SCALED("1 / sqrt((1 - x) * (1 + x))")),
    RULE(ACOS,  SCALED("-1 / sqrt((1 - x) * (1 + x))")),
    RULE(ATAN,  OVER("1 + x * x")),
    RULE(ATAN2, SCALED("y / (x * x + y * y)"), SCALED("-1 * x / (x * x + y * y)")),
    RULE(SINH,  SCALED("cosh(x)")),
    RULE(COSH,  SCALED("sinh(x)")),
    RULE(TANH,  TIMES("1 - z * z")),
    RULE(ASINH, OVER("hypot(x, 1)")),
    RULE(ACOSH, SCALED("1 / sqrt((x - 1) * (x + 1))")),
    RULE(ATANH, SCALED("1 / ((1 - x) * (1 + x))")),
    RULE(ERF,   TIMES("1.1283791670955126 / exp(x * x)")),
    RULE(ERFC,  MINUS_TIMES("1.1283791670955126 / exp(x * x)")),

    RULE(FLOOR,  ZERO),
    RULE(CEIL,   ZERO),
    RULE(FTRUNC, ZERO),
    RULE(ROUND,  ZERO),
    RULE(RINT,   ZERO),
    RULE(STOP_DERIVATIVE, ZERO),
};
/* clang-format on */

const ir_rule *ir_rule_of(ir_primitive primitive)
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

ir_value *ir_formula_variable(const char *formula, const ir_inst *primitive)
{
    return formula[1] == '\0' ? variable(formula[0], primitive) : NULL;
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

static ir_value *read_sum(formula_reader *reader);

/* Not strtod(), whose decimal point depends on the locale of the program that embeds us. */
static double read_number(formula_reader *reader)
{
    double sign = accept(reader, '-') ? -1 : 1, divisor = 1;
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
    return sign * (double)digits / divisor;
}

static ir_value *read_call(formula_reader *reader, int name_length)
{
    const char *name = reader->next;
    char stem[sizeof("int_copysign")];
    ir_value *arguments[2];
    uint32_t count = 0;

    snprintf(stem, sizeof(stem), "%s%.*s",
             strncmp(name, "scale", strlen("scale")) == 0 ? "" : "int_", name_length, name);
    reader->next += name_length + 1;
    do
        arguments[count++] = read_sum(reader);
    while (count < IR_COUNT_OF(arguments) && accept(reader, ','));
    accept(reader, ')');
    return ir_emit_arithmetic(reader->b, stem, (ir_values){arguments, count});
}

static ir_value *read_primary(formula_reader *reader)
{
    if (accept(reader, '(')) {
        ir_value *inner = read_sum(reader);
        accept(reader, ')');
        return inner;
    }
    int letters = (int)strspn(reader->next, "abcdefghijklmnopqrstuvwxyz");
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

ir_value *ir_emit_formula(ir_builder *b, const char *formula, const ir_inst *primitive)
{
    formula_reader reader = {b, formula, primitive};

    return read_sum(&reader);
}
