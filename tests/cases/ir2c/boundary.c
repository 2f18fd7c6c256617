#include <stdio.h>

#include "energy.h"
#include "grow.h"

static void show_gradient(bool has_bias)
{
    energy_Array_Double rows[] = {{(double[]){1, 2}, 2}, {NULL, 0}, {(double[]){3}, 1}};
    energy_Layer layer = {{rows, 3}, {has_bias, 0.5F}, energy_Kind_doubled, 200};
    energy_Array_Double unused = {(double[]){7, 8}, 2};
    double slopes[] = {9, 9, 9, 9, 9};
    energy_Array_Double slope_rows[] = {{slopes, 2}, {NULL, 0}, {slopes + 2, 1}};
    energy_Layer slope = {.weights = {slope_rows, 3}};
    energy_Array_Double unused_slope = {slopes + 3, 2};
    double scale_slope = 9;
    double value = energy_gradient(layer, unused, 10, 4, &slope, &unused_slope, &scale_slope);

    printf("%g = %g; weights %g %g %g; bias %d %g; unused %g %g; scale %g\n", value,
           energy(layer, unused, 10, 4), slopes[0], slopes[1], slopes[2], slope.bias.has_value,
           slope.bias.value, slopes[3], slopes[4], scale_slope);
}

int main(void)
{
    int64_t calls = 5;
    grow_Tuple_Shape_Array_Optional_Int grown =
        grow((grow_Shape){grow_Shape_circle, .circle = 1.5}, &calls);

    show_gradient(true);
    show_gradient(false);
    printf("polygon %d of %g %g; sides %d %d %d; calls %d\n", grown._0.tag == grow_Shape_polygon,
           grown._0.polygon.items[0], grown._0.polygon.items[1], (int)grown._1.count,
           grown._1.items[0].has_value, (int)grown._1.items[1].value, (int)calls);
    grow_free(grown);
    return 0;
}
