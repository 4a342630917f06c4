// How air scatters light, in a flat atmosphere whose paths are corrected for the Earth's curve.
#ifndef AIR_GLSL
#define AIR_GLSL

#include "frame.glsl"

// The optical depth straight up, at 680, 550 and 440 nm.
const vec3 RAYLEIGH_DEPTH = vec3(0.046, 0.108, 0.265);

// How many times longer than straight up the path through the air is, at this sine of elevation.
float air_mass(float height) {
    height = max(height, 0.0);
    return frame.air / (height + 0.027 * exp(-11.0 * height));
}

// The share of light from this sine of elevation that gets through `depth` of the haze: gold, then orange, then red.
// It turns sooner than real air does, so that a short afternoon has its golden hour.
vec3 air_transmittance(float height, float depth) {
    return exp(-vec3(0.06, 0.56, 1.45) * (depth * frame.air * 0.33 / (0.17 + max(height, -0.04))));
}

// The sun's or the moon's light before any air has reddened it.
vec3 above_the_air(SkyBody body) {
    return max(body.illuminance, body.illuminance.r);
}

// Henyey and Greenstein's phase function.
float forward_scatter(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

#endif
