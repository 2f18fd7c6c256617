#include "exports.h"

#include <stdio.h>

typedef pair_Array_Double doubles;

/* A write to these faults. */
static const double items[] = {2, 3};
static const doubles a = {(double *)items, 2};

static void show(const char *name, const double *values, size_t count)
{
    printf("%s", name);
    for (size_t i = 0; i < count; i++)
        printf(" %g", values[i]);
    printf("\n");
}

static void show_matrix(const char *name, sil_matrix matrix)
{
    show(name, matrix.items, matrix.rows * matrix.columns);
    pair_Array_Double_free((doubles){matrix.items, 0});
}

int main(void)
{
    double out[6];
    doubles parts[] = {{out, 2}, {out + 2, 2}, {out + 4, 2}};
    sil_matrix jacobian;

    pair_gradient(a, a, &parts[0], &parts[1]);
    show("pair", out, 4);
    half_gradient(a, a, &parts[0]);
    show("half", out, 2);
    grid_gradient((pair_Array_Array_Double){(doubles[]){a, a, a}, 3},
                  &(pair_Array_Array_Double){parts, 3});
    show("grid", out, 6);
    first_jacobian(a, a, &jacobian);
    show_matrix("first", jacobian);
    scale_jacobian(a, a, &jacobian);
    show_matrix("scale", jacobian);
#ifdef INSIDE
    doubles result = inside(a);

    show("inside", result.items, result.count);
    inside_free(result);
#endif
    return 0;
}
