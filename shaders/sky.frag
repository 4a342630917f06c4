#version 450
// The sky behind everything: scattered light, the discs of the sun and the moon, and clouds.

#include "air.glsl"
#include "noise.glsl"
#include "sky.glsl"

layout(binding = SLOT_COLOR) uniform sampler2D moon_face;

layout(location = 0) out vec4 out_color;

// The moon's disc over its illuminance. Its true radiance would burn out the face.
const float MOON_RADIANCE = 3.6;

float disc_coverage(SkyBody body, vec3 direction) {
    float inside = body.disc_radius - distance(direction, body.direction);
    return saturate(inside / frame.pixel_angle + 0.5) * step(1e-6, body.disc_radius);
}

// The tight glow that fine haze gives a disc, which the sky map is too coarse for.
vec3 aureole(SkyBody body, vec3 direction) {
    float off = distance(direction, body.direction);
    return body.illuminance * frame.air * (0.3 / (1.0 + square(off / 0.022))) * saturate(1.0 - off);
}

vec3 moon_radiance(vec3 direction) {
    vec3 east = normalize(cross(frame.moon.direction, vec3(0.0, 1.0, 1e-6)));
    vec2 on_disc = vec2(dot(direction, east), dot(direction, cross(frame.moon.direction, east))) / max(frame.moon.disc_radius, 1e-6);
    float level = log2(textureSize(moon_face, 0).x * frame.pixel_angle / max(2.0 * frame.moon.disc_radius, 1e-6));
    float face = textureLod(moon_face, clamp(on_disc * 0.5 + 0.5, 0.01, 0.99), level).r;
    return vec3(1.0, 0.97, 0.9) * (face * MOON_RADIANCE * max_channel(frame.moon.illuminance));
}

vec3 cloud_light(SkyBody body, vec3 arriving, vec3 direction, float density) {
    float scatter = 0.05 + 0.06 * saturate(body.direction.y * 3.0) + 0.3 * forward_scatter(dot(direction, body.direction), 0.62);
    return body.illuminance * arriving * scatter * (1.25 - density);
}

void main() {
    vec3 direction = normalize(view_ray(gl_FragCoord.xy * frame.pixel_size));
    vec3 air = HAS(FEATURE_SKY) ? sky_radiance(direction) : vec3(0.0);
    vec3 sunlight = air_transmittance(frame.sun.direction.y, 0.4), moonlight = air_transmittance(frame.moon.direction.y, 0.25);

    vec3 sun = frame.sun.illuminance / (PI * square(max(frame.sun.disc_radius, 1e-6))) * air_transmittance(abs(direction.y), 1.0);
    vec3 discs = sun * disc_coverage(frame.sun, direction) + moon_radiance(direction) * moonlight * disc_coverage(frame.moon, direction);
    vec3 glow = aureole(frame.sun, direction) * sunlight
        + aureole(frame.moon, direction) * moonlight * (1.0 - 0.7 * disc_coverage(frame.moon, direction));
    // Under the horizon lies bare ground, which comes out of the haze as it nears.
    vec3 ground = air * mix(0.4 * frame.ground_color, vec3(1.0), exp(14.0 * min(direction.y, 0.0)));
    vec3 radiance = ground + (discs + glow) * step(0.0, direction.y);

    float density = cloud_density(direction);
    vec3 cloud = air * 0.7 + cloud_light(frame.sun, sunlight, direction, density) + cloud_light(frame.moon, moonlight, direction, density);
    out_color = vec4(min(mix(radiance, cloud, density * 0.9), MAX_RADIANCE), 1.0);
}
