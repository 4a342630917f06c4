// The geometry of what is infinitely far away.
#ifndef SKY_SHAPES_GLSL
#define SKY_SHAPES_GLSL

#include "frame.glsl"

// The direction at `offset` from the middle of a disc of radius 1, on which it lies at cos / (1 + k sin) of its elevation.
vec3 disc_direction(vec2 offset, float k) {
    float r2 = clamp(dot(offset, offset), 1e-8, 1.0);
    float height = (sqrt(1.0 + r2 * (k * k - 1.0)) - k * r2) / (1.0 + k * k * r2);
    return normalize(vec3(offset.x, 0.0, offset.y) + 1e-9) * sqrt(max(1.0 - height * height, 0.0)) + vec3(0.0, height, 0.0);
}

// In clip space. The eye's position plays no part, so there is no parallax.
vec4 at_infinity(vec3 direction) {
    return frame.clip_from_world * vec4(direction, 0.0) * vec4(1.0, 1.0, 0.0, 1.0);
}

#endif
