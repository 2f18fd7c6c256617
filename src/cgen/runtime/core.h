/* What every function needs: traps and checked arithmetic. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Define SIL_TRAP to handle traps yourself. It must not return. */
#ifndef SIL_TRAP
#define SIL_TRAP(message) ((void)fprintf(stderr, "Fatal error: %s\n", (message)), abort())
#endif

/* Define SIL_PRINT to take the bytes that the Swift code prints. */
#ifndef SIL_PRINT
#define SIL_PRINT(byte) ((void)putchar(byte))
#endif

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF /* Swift rounds after each operation */
#endif

#ifdef __GNUC__
#define SIL_INLINE static inline __attribute__((unused, always_inline))
#define SIL_COLD static __attribute__((unused, cold, noinline))
#define SIL_APART static __attribute__((unused, noinline))
#define SIL_FRESH static __attribute__((unused, malloc, noinline))
#define SIL_LIKELY(x) __builtin_expect(x, 1)
#define SIL_RETYPE() __asm__("" ::: "memory") /* what was one type is another from here on */
#else
#define SIL_INLINE static inline
#define SIL_COLD static inline
#define SIL_APART static inline
#define SIL_FRESH static inline
#define SIL_LIKELY(x) (x)
#define SIL_RETYPE() (void)0
#endif

typedef unsigned char sil_unit; /* a value without content */
typedef char *sil_pointer;
typedef void (*sil_code)(void);
typedef struct sil_runtime sil_runtime;

static void sil_escape(sil_outcome outcome, const char *message);

SIL_COLD _Noreturn void sil_trap(const char *message)
{
    sil_escape(SIL_TRAPPED, message);
    SIL_TRAP(message);
    abort();
}

/* It is kept apart, or compilers would warn of reads past a short literal that cannot happen. */
SIL_APART char sil_literal_byte(int64_t literal, int64_t offset)
{
    return ((const char *)(intptr_t)literal)[offset];
}

/* Latin, Greek, Cyrillic, Han and emoji, without combining marks: these are in normal form C. */
SIL_COLD bool sil_is_normal(const unsigned char *c)
{
    for (; *c != 0; c++)
        if (!(*c < 0xCC || (*c >= 0xCE && *c <= 0xD1 && (*c != 0xCE || c[1] != 0x87)) ||
              (*c >= 0xE4 && *c <= 0xE9) || (*c == 0xF0 && c[1] == 0x9F)))
            return false;
    return true;
}

/* Traps if the texts differ, but may be two spellings of one. */
SIL_COLD bool sil_same_text(const char *one, const char *other)
{
    const unsigned char *a = (const unsigned char *)one, *b = (const unsigned char *)other;
    size_t i = 0;

    while (a[i] != 0 && a[i] == b[i])
        i++;
    if (a[i] == 0 || b[i] == 0 || (a[i] | b[i]) < 0x80)
        return a[i] == b[i];
    while (i > 0 && (a[i] & 0xC0) == 0x80)
        i--;
    if (!sil_is_normal(a + i) || !sil_is_normal(b + i))
        sil_trap("these strings cannot be compared without Unicode normalisation");
    return false;
}

/* In a derivative, zero times anything is zero. Only a NaN needs that looked into. */
#define SIL_SCALING(type, suffix)                                                                \
    SIL_INLINE type sil_scale##suffix(type tangent, type slope)                                  \
    {                                                                                            \
        type product = tangent * slope;                                                          \
        return SIL_LIKELY(!isnan(product)) || (tangent != 0 && slope != 0) ? product : 0;        \
    }                                                                                            \
    SIL_INLINE type sil_unscale##suffix(type tangent, type divisor)                              \
    {                                                                                            \
        type quotient = tangent / divisor;                                                       \
        return SIL_LIKELY(!isnan(quotient)) || (tangent != 0 && !isinf(divisor)) ? quotient : 0; \
    }

SIL_SCALING(double, )
SIL_SCALING(float, f)

SIL_INLINE double sil_tanh_slope(double x, double tanh_x)
{
    if (fabs(x) < 2)
        return (1 - tanh_x) * (1 + tanh_x);
    double sech = 1 / cosh(x);

    return sech * sech;
}

SIL_INLINE float sil_tanh_slopef(float x, float tanh_x)
{
    return (float)sil_tanh_slope(x, tanh_x);
}

SIL_INLINE double sil_pow_slope(double x, double y, double power)
{
    if (y == 2)
        return x + x;
    if (y == 0 || !isnormal(power))
        return sil_scale(y, pow(x, y - 1));
    return fabs(y) < 1 ? y * power / x : y * (power / x);
}

SIL_INLINE float sil_pow_slopef(float x, float y, float power)
{
    return (float)sil_pow_slope(x, y, isnormal(power) ? power : 0);
}

/* POSIX has these two, and strict C11 hides them. */
double(jn)(int, double), (yn)(int, double);

#define SIL_BESSEL(name, function)                               \
    SIL_INLINE double name(double n, double x)                   \
    {                                                            \
        return fabs(n) <= INT32_MAX ? function((int)n, x) : NAN; \
    }                                                            \
    SIL_INLINE float name##f(float n, float x)                   \
    {                                                            \
        return (float)name(n, x);                                \
    }
SIL_BESSEL(sil_bessel_j, jn)
SIL_BESSEL(sil_bessel_y, yn)

/* Counts down to the float that a differential is asked about, and remembers its gradient. */
struct sil_basis {
    int64_t countdown;
    double *wide;
    float *narrow;
};

/* These wrap around. As macros they cost the compiler nothing to inline. */
#define sil_add(a, b) ((int64_t)((uint64_t)(a) + (uint64_t)(b)))
#define sil_sub(a, b) ((int64_t)((uint64_t)(a) - (uint64_t)(b)))
#define sil_mul(a, b) ((int64_t)((uint64_t)(a) * (uint64_t)(b)))

SIL_INLINE int64_t sil_smin(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* These store the wrapped result, and tell whether it overflowed. */
#ifdef __GNUC__
#define SIL_CHECKED(name, type, symbol, operation, overflows)  \
    SIL_INLINE bool name(type a, type b, type *result)         \
    {                                                          \
        return __builtin_##operation##_overflow(a, b, result); \
    }
#else
#define SIL_CHECKED(name, type, symbol, operation, overflows) \
    SIL_INLINE bool name(type a, type b, type *result)        \
    {                                                         \
        *result = (type)((uint64_t)a symbol(uint64_t) b);     \
        return overflows;                                     \
    }
#endif

SIL_CHECKED(sil_sadd_with_overflow, int64_t, +, add, (((a ^ *result) & (b ^ *result)) < 0))
SIL_CHECKED(sil_ssub_with_overflow, int64_t, -, sub, (((a ^ b) & (a ^ *result)) < 0))
SIL_CHECKED(sil_smul_with_overflow, int64_t, *, mul,
            (a == -1 ? b == INT64_MIN : a != 0 && *result / a != b))
SIL_CHECKED(sil_uadd_with_overflow, uint64_t, +, add, (*result < a))
SIL_CHECKED(sil_usub_with_overflow, uint64_t, -, sub, (a < b))
SIL_CHECKED(sil_umul_with_overflow, uint64_t, *, mul, (a != 0 && *result / a != b))
