#version 450
// The clear sky: light from the sun and the moon that the air scatters toward the eye, and airglow.

#include "air.glsl"
#include "sky.glsl"
#include "sky_constants.glsl"

layout(location = 0) out vec4 out_radiance;

// Two layers: high clean air, which is blue whatever the hour, seen through low haze, which a low light reddens.
vec3 scattered(SkyBody body, vec3 direction, float haziness) {
    float cosine = dot(direction, body.direction), toward = saturate(0.5 + 0.5 * cosine), mass = air_mass(direction.y);
    float low = fade_out(0.0, 0.6, body.direction.y), set = fade_out(-0.075, 0.01, body.direction.y);

    // Ozone takes the orange out of light that has come a long way through high air.
    vec3 ozone = mix(mix(vec3(0.5, 0.95, 1.25), vec3(0.55, 0.85, 1.4), low), vec3(0.62, 1.05, 2.6), set);
    vec3 high = (1.0 - exp(-RAYLEIGH_DEPTH * mass * 0.75)) * ozone * (0.125 + 0.03 * cosine * cosine);

    // Once the light has set its glow sinks after it, and the planet's shadow climbs the sky opposite.
    float haze = 1.0 - exp(-square(mass) / (mass + mix(14.0, 40.0, set)) * mix(0.24, 0.36, low * toward));
    float shadow = (0.04 - body.direction.y) * 2.4 * (1.0 - toward) - 0.03;
    float unshadowed = smoothstep(shadow - 0.07, shadow + 0.07, direction.y);
    vec3 glow = air_transmittance(body.direction.y, haziness * (mix(0.3, 0.8, haze * haze) + (0.42 + 0.1 * (1.0 - toward)) * low * (1.0 - 0.45 * haze)));
    // Away from the light, its red mixes with the blue of the air into pink.
    glow.b += 0.35 * (1.0 - toward) * (glow.r - glow.b);
    glow *= unshadowed * (0.16 + 0.17 * forward_scatter(cosine, 0.7) + 0.45 * square(low) * pow(toward, 7.0));
    // Near a low light even thin haze outshines the blue.
    haze += (1.0 - haze) * 0.3 * low * (1.0 - set) * haziness * pow(toward, 40.0);
    return above_the_air(body) * mix(high, glow * haziness + high * vec3(1.1, 0.9, 1.0) * (0.5 - 0.46 * toward * toward * haziness), haze);
}

void main() {
    vec3 direction = sky_map_direction(gl_FragCoord.xy * sky.texel_size);
    vec3 airglow = frame.airglow * (1.0 + 1.6 * pow(1.0 - saturate(direction.y), 5.0));
    // Moonlight is left its blue, as the eye remembers it.
    vec3 air = scattered(frame.sun, direction, 1.0) + scattered(frame.moon, direction, 0.35) * vec3(0.42, 0.56, 0.76);
    out_radiance = vec4(min(air + airglow, MAX_RADIANCE), 1.0);
}
