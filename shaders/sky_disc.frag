#version 450
// The discs of the sun and the moon, added to the sky as far as the air and the clouds let them through.

#include "air.glsl"
#include "clouds.glsl"

layout(binding = SLOT_COLOR) uniform sampler2D moon_face;

layout(location = 0) in vec3 in_direction;
layout(location = 1) in vec2 in_on_disc;
layout(location = 2) flat in int in_is_moon;

layout(location = 0) out vec4 out_color;

// The moon's disc over its illuminance. Its true radiance would burn out the face.
const float MOON_RADIANCE = 2.7;

void main() {
    vec3 direction = normalize(in_direction);
    SkyBody body = in_is_moon == 0 ? frame.sun : frame.moon;
    float off = length(in_on_disc), height = max(direction.y, 0.0);
    float coverage = saturate((1.0 - off) * body.disc_radius / frame.pixel_angle + 0.5) * step(0.0, direction.y);

    float face = texture(moon_face, clamp(in_on_disc * vec2(0.5, -0.5) + 0.5, 0.01, 0.99), -0.5).r;
    vec3 moon = vec3(1.0, 0.98, 0.9) * (face * face * MOON_RADIANCE * max_channel(body.illuminance)) * air_transmittance(height - 0.04, 0.3 * fade_out(0.0, 0.4, height));
    // Haze dims a low sun until its colour shows.
    vec3 sun = body.illuminance / (PI * square(max(body.disc_radius, 1e-6))) * air_transmittance(height, 0.1)
        * (1.0 - 0.4 * off * off) * exp(-3.4 * frame.air * fade_out(0.0, 0.25, height));
    coverage *= clear_of_clouds(direction);
    // At night the moon hides most of its own aureole, which would wash out its face.
    float hides = in_is_moon * 0.8 * saturate(1.0 - max_channel(frame.sun.illuminance) / max(max_channel(frame.moon.illuminance), 1e-9));
    out_color = vec4(min(in_is_moon == 0 ? sun : moon, MAX_RADIANCE / 2.0), hides) * coverage;
}
