#version 450
// One quad for each star, infinitely far away.

#include "air.glsl"
#include "clouds.glsl"

layout(location = 0) in vec4 in_place;  // direction, and width in radians
layout(location = 1) in vec4 in_look;  // colour, and twinkle

layout(location = 0) out vec2 out_corner;
layout(location = 1) flat out vec3 out_radiance;
layout(location = 2) flat out float out_core;  // the share of the radius that is bright

void main() {
    vec3 direction = in_place.xyz;
    // A star under about three pixels wide would flicker as the view turns, so it is spread and dimmed.
    float radius = max(in_place.w / 2.0, 1.4 * frame.pixel_angle);
    // Low stars twinkle most. The rates are whole turns in an hour, when the time wraps.
    float turns = floor(1200.0 + 2800.0 * fract(in_look.w * 97.0)) * (frame.time / 3600.0) + in_look.w * 64.0;
    float twinkle = 1.0 + mix(0.45, 0.2, direction.y) * sin(2.0 * PI * fract(turns));
    float clear = clear_of_clouds(direction) * step(frame.moon.disc_radius + radius, distance(direction, frame.moon.direction));
    out_radiance = in_look.rgb * air_transmittance(direction.y, 0.15) * smoothstep(0.0, 0.12, direction.y)
        * (sky.star_radiance * twinkle * clear * pow(in_place.w / 2.0 / radius, 1.5));

    out_core = clamp(1.7 * frame.pixel_angle / radius, 0.45, 1.0);
    out_corner = quad_corner(gl_VertexIndex);
    gl_Position = at_infinity(direction + (frame.right * out_corner.x + frame.up * out_corner.y) * radius);
}
