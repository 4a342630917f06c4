// The curves along which stylised lamps fade.
#ifndef FALLOFF_GLSL
#define FALLOFF_GLSL

#include "frame.glsl"

// The share of a lamp's inner colour at `x` of its range, for a `Falloff` from 1 up. `Falloff::share` is its twin.
float falloff_share(uint curve, float x) {
    const float GAUSSIAN_END = exp(-4.5);
    float gaussian = (exp(-4.5 * x * x) - GAUSSIAN_END) / (1.0 - GAUSSIAN_END);
    return curve == 1 ? 1.0 - x
        : curve == 2 ? gaussian
        : curve == 3 ? square(1.0 - x * x)
        : curve == 4 ? square(1.0 - x)
        : fade_out(0.0, 1.0, x);
}

#endif
