#version 450
// The sky map: light from the sun and the moon that the air scatters toward the eye, and airglow.

#include "air.glsl"
#include "sky.glsl"

layout(push_constant) uniform AtmosphereConstants {
    float texel_size;
} map;

layout(location = 0) out vec4 out_radiance;

const int STEPS = 4;

// Light that is scattered more than once, as a share of what is scattered once. It comes from high
// air, so it stays blue when the direct light has turned red.
const float MULTIPLE_SCATTERING = 1.5;

vec3 scattered(SkyBody body, vec3 direction) {
    float cosine = dot(direction, body.direction);
    vec3 extinction = RAYLEIGH_DEPTH + AEROSOL_DEPTH;
    vec3 once = RAYLEIGH_DEPTH * (3.0 / (16.0 * PI)) * (1.0 + cosine * cosine) + AEROSOL_DEPTH * forward_scatter(cosine, 0.7);
    vec3 again = RAYLEIGH_DEPTH * (MULTIPLE_SCATTERING / (4.0 * PI)) * air_transmittance(body.direction.y, 0.04)
        * mix(vec3(0.45, 0.7, 1.0), vec3(1.0), 0.5 * smoothstep(0.0, 0.4, body.direction.y));
    vec3 path = extinction * (air_mass(direction.y) * frame.air);

    // Each step takes a layer of the air, thin ones first, and is exact for the light along the view.
    vec3 sum = vec3(0.0);
    for (int layer = 0; layer < STEPS; layer++) {
        float from = square(float(layer) / STEPS), to = square(float(layer + 1) / STEPS);
        // Toward the horizon the view runs far enough to meet air that a low light still reaches well.
        float above = (1.0 - (from + to) / 2.0) * mix(0.35, 0.8, saturate(direction.y + 0.5 - 0.5 * cosine));
        sum += (once * air_transmittance(body.direction.y, above) + again) * (exp(-path * from) - exp(-path * to));
    }
    return sum * body.illuminance / extinction;
}

void main() {
    vec3 direction = sky_map_direction(gl_FragCoord.xy * map.texel_size);
    vec3 airglow = frame.airglow * (1.0 + 1.6 * pow(1.0 - saturate(direction.y), 5.0));
    out_radiance = vec4(min(scattered(frame.sun, direction) + scattered(frame.moon, direction) + airglow, MAX_RADIANCE), 1.0);
}
