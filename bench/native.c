/* Times f and f_gradient at POINT, for bench/native.sh. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "f.h"

enum { RUNS = 2000, CALLS = 20 };

static double microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(void)
{
    const double x[] = {POINT};
    double gradient[sizeof(x) / sizeof(x[0])];
    double value_time = INFINITY, gradient_time = INFINITY;

    for (int run = 0; run < RUNS; run++) {
        double start = microseconds();

        for (int i = 0; i < CALLS; i++)
            f(ARGUMENTS);
        double middle = microseconds();

        for (int i = 0; i < CALLS; i++)
            f_gradient(ARGUMENTS, gradient);
        value_time = fmin(value_time, middle - start);
        gradient_time = fmin(gradient_time, microseconds() - middle);
    }
    return printf("%.2f %.2f\n", value_time / CALLS, gradient_time / CALLS) < 0;
}
