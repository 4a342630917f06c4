// How air scatters light, in a flat atmosphere whose paths are corrected for the Earth's curve.
#ifndef AIR_GLSL
#define AIR_GLSL

#include "frame.glsl"

// Optical depths straight up, at 680, 550 and 440 nm.
const vec3 RAYLEIGH_DEPTH = vec3(0.046, 0.108, 0.265);
const vec3 OZONE_DEPTH = vec3(0.0098, 0.028, 0.0013);
const float AEROSOL_DEPTH = 0.012;

// How many times longer than straight up the path through the air is, at this sine of elevation.
float air_mass(float height) {
    return height > 0.0 ? 1.0 / (height + 0.027 * exp(-11.0 * height)) : 37.0 - 900.0 * height;
}

// The share of light that gets down to where `above` of the air lies overhead.
vec3 air_transmittance(float height, float above) {
    float mass = air_mass(height) * frame.air;
    return exp(-mass * (RAYLEIGH_DEPTH * above + AEROSOL_DEPTH * above * above) - min(mass, 14.0) * OZONE_DEPTH);
}

// Henyey and Greenstein's phase function.
float forward_scatter(float cosine, float g) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

#endif
