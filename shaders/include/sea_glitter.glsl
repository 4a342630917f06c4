// How water mirrors a light.
#ifndef SEA_GLITTER_GLSL
#define SEA_GLITTER_GLSL

#include "frame.glsl"

const float WATER_REFLECTANCE = 0.02;

// The variance of still water's slopes.
const float CALM_VARIANCE = 0.0004;

// How far the chop spreads light sideways, in metres.
float sea_scatter() {
    return min(4.0 * frame.sea_chop, 0.01 * SEA_SCATTER_CM);
}

// Radiance over illuminance, for a source `size` radians in radius. The slopes that are too fine to draw are spread
// normally around `normal`, with a variance of `spread` / 2. The result is linear in that distribution, so a path
// of glitter is as wide and as bright whether its waves are drawn or only counted.
float glitter(vec3 normal, float spread, vec3 to_eye, vec3 to_light, float size) {
    vec3 halfway = to_light + to_eye;
    float inverse_height = 1.0 / max(halfway.y, 1e-3), length_squared = dot(halfway, halfway);
    vec2 miss = halfway.xz * inverse_height - normal.xz / normal.y;
    // Toward the horizon a path would narrow to nothing, were its source a point.
    float widening = 0.5 * square(size * inverse_height);
    widening /= widening + spread;
    float across = miss.x * to_eye.z - miss.y * to_eye.x;
    float density = exp((widening * across * across - dot(miss, miss)) / spread) / (PI * spread)
        * sqrt(saturate(1.0 - widening * dot(to_eye.xz, to_eye.xz)));

    float rest = saturate(1.0 - 0.5 * sqrt(length_squared));
    float fresnel = mix(WATER_REFLECTANCE, 1.0, square(rest * rest) * rest);
    // Waves hide each other from a low eye, and shade each other from a low light. Both are overstated, since a true
    // path is so much brighter than the sea around it that it would burn out to white.
    float unhidden = saturate(0.13 + 1.0 * to_light.y) / (max(to_eye.y, 0.0) + 0.28);
    return 0.25 * fresnel * density * square(min(length_squared * square(inverse_height), 100.0)) * unhidden;
}

#endif
