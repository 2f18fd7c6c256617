/* What only some functions need of their host: standard error, the time and random numbers. */
#include <time.h>

/* Define SIL_PRINT_ERROR to take the bytes that the Swift code writes to standard error. */
#ifndef SIL_PRINT_ERROR
#define SIL_PRINT_ERROR(byte) ((void)fputc(byte, stderr))
#endif

SIL_COLD int64_t sil_clock(void)
{
    struct timespec now = {0};

    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Define SIL_RANDOM to give 64 random bits yourself. These are SplitMix64's, and keep no secret. */
#ifndef SIL_RANDOM
#define SIL_RANDOM() sil_random()

SIL_INLINE uint64_t sil_scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

SIL_APART uint64_t sil_random(void)
{
    static _Thread_local uint64_t state;

    if (state == 0) /* the address tells threads apart */
        state = sil_scramble((uint64_t)sil_clock()) ^ (uintptr_t)&state;
    return sil_scramble(state += 0x9e3779b97f4a7c15);
}
#endif
