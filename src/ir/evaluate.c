/* The values of the arithmetic primitives, for the interpreter and the constant folder alike. */
#include "ir/builtins.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static uint64_t as_unsigned(int64_t number, unsigned bits)
{
    return bits >= 64 ? (uint64_t)number : (uint64_t)number & ((UINT64_C(1) << bits) - 1);
}

static int64_t as_signed(int64_t number, unsigned bits)
{
    uint64_t sign = UINT64_C(1) << (bits - 1);

    return (int64_t)((as_unsigned(number, bits) ^ sign) - sign);
}

static ir_scalar make_integer(uint64_t number, unsigned bits)
{
    return (ir_scalar){.integer =
                           bits == 1 ? (int64_t)(number & 1) : as_signed((int64_t)number, bits)};
}

static ir_scalar make_real(double number, unsigned bits)
{
    return (ir_scalar){.real = bits == 32 ? (double)(float)number : number};
}

static double unscale(double tangent, double divisor)
{
    double quotient = tangent / divisor;

    return isnan(quotient) && (tangent == 0 || isinf(divisor)) ? 0 : quotient;
}

static double tanh_slope(double x, double tanh_x)
{
    if (fabs(x) < 2)
        return (1 - tanh_x) * (1 + tanh_x);
    double sech = 1 / cosh(x);

    return sech * sech;
}

static double pow_slope(double x, double y, double power, unsigned bits)
{
    if (y == 2)
        return x + x;
    if (y == 0 || (bits == 32 ? !isnormal((float)power) : !isnormal(power)))
        return ir_scale(y, pow(x, y - 1));
    return fabs(y) < 1 ? y * power / x : y * (power / x);
}

/* A `double` has enough bits that rounding its result again gives that of `float` arithmetic. */
static double float_arithmetic(ir_primitive primitive, unsigned bits, const ir_scalar *x)
{
    switch (primitive) {
    case IR_PRIM_FADD:
        return x[0].real + x[1].real;
    case IR_PRIM_FSUB:
        return x[0].real - x[1].real;
    case IR_PRIM_FMUL:
        return x[0].real * x[1].real;
    case IR_PRIM_FDIV:
        return x[0].real / x[1].real;
    case IR_PRIM_FNEG:
        return -x[0].real;
    case IR_PRIM_SCALE:
        return ir_scale(x[0].real, x[1].real);
    case IR_PRIM_UNSCALE:
        return unscale(x[0].real, x[1].real);
    case IR_PRIM_TANH_SLOPE:
        return tanh_slope(x[0].real, x[1].real);
    case IR_PRIM_BESSEL_J:
        return fabs(x[0].real) <= INT_MAX ? jn((int)x[0].real, x[1].real) : NAN;
    case IR_PRIM_BESSEL_Y:
        return fabs(x[0].real) <= INT_MAX ? yn((int)x[0].real, x[1].real) : NAN;
    case IR_PRIM_POW_SLOPE:
        return pow_slope(x[0].real, x[1].real, x[2].real, bits);
    default:
        return x[0].real;
    }
}

typedef struct math_function {
    double (*unary)(double);
    float (*unary_float)(float);
    double (*binary)(double, double);
    float (*binary_float)(float, float);
} math_function;

/* lgamma() would write to the global `signgam`. */
static double log_gamma(double x)
{
    int sign = 0;

    return lgamma_r(x, &sign);
}

static float log_gammaf(float x)
{
    int sign = 0;

    return lgammaf_r(x, &sign);
}

#define UNARY(id, name) [IR_PRIM_##id] = {name, name##f, NULL, NULL}
#define BINARY(id, name) [IR_PRIM_##id] = {NULL, NULL, name, name##f}

static const math_function MATH_FUNCTIONS[] = {
    BINARY(FREM, fmod),
    UNARY(SQRT, sqrt),
    UNARY(CBRT, cbrt),
    BINARY(HYPOT, hypot),
    BINARY(POW, pow),
    UNARY(EXP, exp),
    UNARY(EXP2, exp2),
    UNARY(EXPM1, expm1),
    UNARY(LOG, log),
    UNARY(LOG2, log2),
    UNARY(LOG10, log10),
    UNARY(LOG1P, log1p),
    UNARY(SIN, sin),
    UNARY(COS, cos),
    UNARY(TAN, tan),
    UNARY(ASIN, asin),
    UNARY(ACOS, acos),
    UNARY(ATAN, atan),
    BINARY(ATAN2, atan2),
    UNARY(SINH, sinh),
    UNARY(COSH, cosh),
    UNARY(TANH, tanh),
    UNARY(ASINH, asinh),
    UNARY(ACOSH, acosh),
    UNARY(ATANH, atanh),
    UNARY(ERF, erf),
    UNARY(ERFC, erfc),
    UNARY(TGAMMA, tgamma),
    UNARY(LGAMMA, log_gamma),
    UNARY(FABS, fabs),
    BINARY(COPYSIGN, copysign),
    BINARY(REMAINDER, remainder),
    UNARY(FLOOR, floor),
    UNARY(CEIL, ceil),
    UNARY(FTRUNC, trunc),
    UNARY(ROUND, round),
    UNARY(RINT, rint),
};

static double call_libm(ir_builtin builtin, const ir_scalar *x)
{
    const math_function *function = &MATH_FUNCTIONS[builtin.primitive];
    bool is_float = builtin.operand.bits == 32;

    if (builtin.primitive == IR_PRIM_FMA)
        return is_float ? fmaf((float)x[0].real, (float)x[1].real, (float)x[2].real)
                        : fma(x[0].real, x[1].real, x[2].real);
    if (function->unary != NULL)
        return is_float ? function->unary_float((float)x[0].real) : function->unary(x[0].real);
    return is_float ? function->binary_float((float)x[0].real, (float)x[1].real)
                    : function->binary(x[0].real, x[1].real);
}

/* Whether the C comparison `spelling` holds between two numbers that are so related. */
static bool holds(const char *spelling, bool is_less, bool is_equal, bool is_greater)
{
    if (spelling[0] == '!')
        return !is_equal;
    return (spelling[0] == '<' && is_less) || (spelling[0] == '>' && is_greater) ||
           (spelling[1] == '=' && is_equal);
}

#define COMPARE(spelling, x, y) holds(spelling, (x) < (y), (x) == (y), (x) > (y))

static bool unsigned_arithmetic(char symbol, uint64_t x, uint64_t y, unsigned bits, uint64_t *z)
{
    if (((symbol == '/' || symbol == '%') && y == 0) ||
        ((symbol == '<' || symbol == '>') && y >= bits))
        return false;
    switch (symbol) {
    case '+':
        *z = x + y;
        break;
    case '-':
        *z = x - y;
        break;
    case '*':
        *z = x * y;
        break;
    case '/':
        *z = x / y;
        break;
    case '%':
        *z = x % y;
        break;
    case '&':
        *z = x & y;
        break;
    case '|':
        *z = x | y;
        break;
    case '^':
        *z = x ^ y;
        break;
    case '<':
        *z = x << y;
        break;
    default:
        *z = x >> y;
    }
    return true;
}

static bool signed_arithmetic(char symbol, int64_t x, int64_t y, unsigned bits, uint64_t *z)
{
    if (symbol == '>' ? (uint64_t)y >= bits : y == 0 || (y == -1 && x == INT64_MIN))
        return false;
    if (symbol == '>')
        *z = (uint64_t)(x >> y);
    else
        *z = (uint64_t)(symbol == '/' ? x / y : x % y);
    return true;
}

#define OVERFLOWS(symbol, x, y, z)                          \
    ((symbol) == '+'   ? __builtin_add_overflow(x, y, &(z)) \
     : (symbol) == '-' ? __builtin_sub_overflow(x, y, &(z)) \
                       : __builtin_mul_overflow(x, y, &(z)))

static void signed_overflow(char symbol, int64_t x, int64_t y, unsigned bits, ir_scalar *results)
{
    int64_t z = 0;

    results[1].integer = OVERFLOWS(symbol, x, y, z) || as_signed(z, bits) != z;
    results[0] = make_integer((uint64_t)z, bits);
}

static void unsigned_overflow(char symbol, uint64_t x, uint64_t y, unsigned bits,
                              ir_scalar *results)
{
    uint64_t z = 0;

    results[1].integer = OVERFLOWS(symbol, x, y, z) || as_unsigned((int64_t)z, bits) != z;
    results[0] = make_integer(z, bits);
}

static bool evaluate_integer(const ir_primitive_info *info, unsigned bits, const ir_scalar *x,
                             ir_scalar *results)
{
    int64_t signed_x = as_signed(x[0].integer, bits);
    int64_t signed_y = as_signed(x[1].integer, bits);
    uint64_t unsigned_x = as_unsigned(signed_x, bits);
    uint64_t unsigned_y = as_unsigned(signed_y, bits);
    uint64_t z = 0;
    bool has_value = true;

    if (info->family == IR_FAMILY_SIGNED_COMPARE) {
        results[0].integer = COMPARE(info->c, signed_x, signed_y);
    } else if (info->family == IR_FAMILY_UNSIGNED_COMPARE) {
        results[0].integer = COMPARE(info->c, unsigned_x, unsigned_y);
    } else if (info->family == IR_FAMILY_SIGNED_OVERFLOW) {
        signed_overflow(info->c[0], signed_x, signed_y, bits, results);
    } else if (info->family == IR_FAMILY_UNSIGNED_OVERFLOW) {
        unsigned_overflow(info->c[0], unsigned_x, unsigned_y, bits, results);
    } else if (info == ir_primitive_describe(IR_PRIM_SMIN)) {
        results[0] = signed_x < signed_y ? x[0] : x[1];
    } else {
        has_value = info->family == IR_FAMILY_SIGNED
                        ? signed_arithmetic(info->c[0], signed_x, signed_y, bits, &z)
                        : unsigned_arithmetic(info->c[0], unsigned_x, unsigned_y, bits, &z);
        results[0] = make_integer(z, bits);
    }
    return has_value;
}

static bool reinterpret(ir_builtin builtin, ir_scalar x, ir_scalar *result)
{
    uint32_t pattern = (uint32_t)x.integer;
    float single = 0;

    if (builtin.operand.bits != builtin.result.bits)
        return false;
    if (builtin.operand.bits != 32 || builtin.operand.is_float == builtin.result.is_float) {
        *result = x;
    } else if (builtin.result.is_float) {
        memcpy(&single, &pattern, sizeof single);
        result->real = single;
    } else {
        single = (float)x.real;
        memcpy(&pattern, &single, sizeof pattern);
        *result = make_integer(pattern, 32);
    }
    return true;
}

static bool real_to_integer(double x, bool is_signed, unsigned bits, ir_scalar *result)
{
    double whole = trunc(x);
    double limit = ldexp(1, (int)bits - is_signed);

    if (!(whole >= (is_signed ? -limit : 0) && whole < limit))
        return false;
    *result = make_integer(is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole, bits);
    return true;
}

static bool convert(ir_builtin builtin, ir_scalar x, ir_scalar *result)
{
    unsigned from = builtin.operand.bits;
    unsigned to = builtin.result.bits;

    switch (builtin.primitive) {
    case IR_PRIM_BITCAST:
        return reinterpret(builtin, x, result);
    case IR_PRIM_FPTOSI:
    case IR_PRIM_FPTOUI:
        return real_to_integer(x.real, builtin.primitive == IR_PRIM_FPTOSI, to, result);
    case IR_PRIM_SITOFP:
        result->real = to == 32 ? (double)(float)as_signed(x.integer, from)
                                : (double)as_signed(x.integer, from);
        return true;
    case IR_PRIM_UITOFP:
        result->real = to == 32 ? (double)(float)as_unsigned(x.integer, from)
                                : (double)as_unsigned(x.integer, from);
        return true;
    case IR_PRIM_FPTRUNC:
    case IR_PRIM_FPEXT:
        *result = make_real(x.real, to);
        return true;
    case IR_PRIM_SEXT:
        *result = make_integer((uint64_t)as_signed(x.integer, from), to);
        return true;
    default:
        *result = make_integer(as_unsigned(x.integer, from), to);
        return true;
    }
}

/* The stem begins "s_to_u" or the like. The compiler has already checked that a literal fits. */
static void convert_checked(ir_builtin builtin, const char *stem, int64_t x, ir_scalar *results)
{
    bool is_from_signed = stem[0] == 's';
    bool is_to_signed = stem[5] == 's';
    unsigned from = builtin.operand.bits;
    unsigned to = builtin.result.bits;
    int64_t before = is_from_signed ? as_signed(x, from) : (int64_t)as_unsigned(x, from);
    int64_t after = is_to_signed ? as_signed(x, to) : (int64_t)as_unsigned(x, to);

    results[0] = make_integer((uint64_t)x, to);
    results[1].integer = !builtin.operand.is_literal &&
                         (before != after || (is_from_signed != is_to_signed && before < 0));
}

bool ir_builtin_evaluate(ir_builtin builtin, const ir_scalar *operands, ir_scalar *results)
{
    const ir_primitive_info *info = ir_primitive_describe(builtin.primitive);

    switch (info->family) {
    case IR_FAMILY_FLOAT:
        results[0] = make_real(float_arithmetic(builtin.primitive, builtin.result.bits, operands),
                               builtin.result.bits);
        return true;
    case IR_FAMILY_MATH:
        results[0].real = call_libm(builtin, operands);
        return true;
    case IR_FAMILY_FLOAT_COMPARE:
    case IR_FAMILY_FLOAT_UNORDERED:
        results[0].integer = COMPARE(info->c, operands[0].real, operands[1].real) ==
                             (info->family == IR_FAMILY_FLOAT_COMPARE);
        return true;
    case IR_FAMILY_CONVERT:
        return convert(builtin, operands[0], results);
    case IR_FAMILY_CHECKED_CONVERT:
        convert_checked(builtin, info->stem, operands[0].integer, results);
        return true;
    case IR_FAMILY_IDENTITY:
        results[0] = operands[0];
        return true;
    default:
        return ir_primitive_is_arithmetic(builtin.primitive) &&
               evaluate_integer(info, builtin.operand.bits, operands, results);
    }
}
