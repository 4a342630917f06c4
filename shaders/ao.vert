#version 450
// The box around all that a shadow disc can darken.

#include "frame.glsl"

layout(location = 0) in vec3 in_corner;  // of a cube from -1 to 1
layout(location = 1) in vec4 in_disc;  // centre and radius
layout(location = 2) in vec3 in_strength;

layout(location = 0) flat out vec4 out_disc;
layout(location = 1) flat out vec3 out_strength;

void main() {
    out_disc = in_disc;
    out_strength = in_strength;
    vec3 corner = vec3(in_corner.x, in_corner.y * 1.5 - 0.5, in_corner.z);
    gl_Position = frame.clip_from_world * vec4(in_disc.xyz + corner * in_disc.w, 1.0);
}
