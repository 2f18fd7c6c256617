/* Fits model.swift to measurements by gradient descent. docs/native.md shows how to build it. */
#include <math.h>
#include <stdio.h>

#include "loss.h"

enum { SAMPLE_COUNT = 50, STEP_COUNT = 2000 };

int main(void)
{
    const double rate = 0.1;
    loss_Sample items[SAMPLE_COUNT];
    loss_Array_Sample samples = {items, SAMPLE_COUNT};
    loss_Model model = {.amplitude = 1, .decay = 0.1, .frequency = 2.5};

    for (int i = 0; i < SAMPLE_COUNT; i++) {
        double time = 0.1 * i;

        items[i] = (loss_Sample){time, 2 * exp(-0.4 * time) * cos(3 * time)};
    }
    printf("loss before: %.6f\n", loss(model, samples));
    for (int step = 0; step < STEP_COUNT; step++) {
        loss_Model slope;

        loss_gradient(model, samples, &slope);
        model.amplitude -= rate * slope.amplitude;
        model.decay -= rate * slope.decay;
        model.frequency -= rate * slope.frequency;
    }
    printf("loss after: %.6f\n", loss(model, samples));
    printf("amplitude %.3f, decay %.3f, frequency %.3f\n", model.amplitude, model.decay,
           model.frequency);
    return 0;
}
