#version 450
// A quad from a shooting star's tail to just past its head, infinitely far away.

#include "sky_constants.glsl"
#include "sky_shapes.glsl"

layout(location = 0) out vec3 out_direction;
layout(location = 1) out vec2 out_place;  // in half-widths: ahead of the head, and aside
layout(location = 2) flat out vec2 out_length_and_radiance;

const float HALF_WIDTH = 0.0035;  // radians

void main() {
    float half_width = max(HALF_WIDTH, 2.0 * frame.pixel_angle), tail = distance(sky.streak_head, sky.streak_tail);
    vec3 ahead = (sky.streak_head - sky.streak_tail) / max(tail, 1e-6), aside = cross(ahead, sky.streak_head);
    vec2 corner = quad_corner(gl_VertexIndex);
    out_place = vec2(corner.x > 0.0 ? 1.0 : -tail / half_width, corner.y);
    out_direction = sky.streak_head + (ahead * out_place.x + aside * out_place.y) * half_width;
    out_length_and_radiance = vec2(tail / half_width, sky.streak_radiance * HALF_WIDTH / half_width);
    gl_Position = at_infinity(out_direction);
}
