#version 450
// A quad around the sun's disc, and as the second instance one around the moon's, infinitely far away.

#include "sky_shapes.glsl"

layout(location = 0) out vec3 out_direction;
layout(location = 1) out vec2 out_on_disc;  // in radii, with north up
layout(location = 2) flat out int out_is_moon;

void main() {
    SkyBody body = gl_InstanceIndex == 0 ? frame.sun : frame.moon;
    vec3 right = normalize(cross(body.direction, vec3(0.0, 1.0, 1e-6))), up = cross(right, body.direction);
    vec2 corner = quad_corner(gl_VertexIndex) * (body.disc_radius > 0.0 ? 1.1 * body.disc_radius + frame.pixel_angle : 0.0);
    out_direction = body.direction + right * corner.x + up * corner.y;
    out_on_disc = corner / max(tan(body.disc_radius), 1e-6);
    out_is_moon = gl_InstanceIndex;
    gl_Position = at_infinity(out_direction);
}
