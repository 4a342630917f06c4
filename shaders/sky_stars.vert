#version 450
// One quad for each star, infinitely far away.

#include "air.glsl"
#include "noise.glsl"

layout(location = 0) in vec4 in_place;  // direction, and width in radians
layout(location = 1) in vec4 in_look;  // colour, and twinkle

layout(location = 0) out vec2 out_corner;
layout(location = 1) flat out vec3 out_radiance;

void main() {
    vec3 direction = in_place.xyz;
    // A star under three pixels wide would flicker as the view turns, so it is spread and dimmed.
    float radius = max(in_place.w / 2.0, 1.5 * frame.pixel_angle);
    float twinkle = 1.0 + 0.3 * sin(frame.time * (2.0 + 5.0 * fract(in_look.w * 97.0)) + in_look.w * 400.0);
    float clear = square(1.0 - cloud_density(direction)) * step(frame.moon.disc_radius + radius, distance(direction, frame.moon.direction));
    out_radiance = in_look.rgb * air_transmittance(direction.y, 0.6) * (frame.star_radiance * twinkle * clear * square(in_place.w / 2.0 / radius));

    out_corner = quad_corner(gl_VertexIndex);
    gl_Position = frame.clip_from_world * vec4(direction + (frame.right * out_corner.x + frame.up * out_corner.y) * radius, 0.0);
    gl_Position.z = 0.0;
}
