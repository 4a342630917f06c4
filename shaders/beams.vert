#version 450
// A box around the air that a lamp lights. A spot light's tapers toward the lamp.

#include "frame.glsl"

layout(location = 0) in vec3 in_corner;  // of a cube from -1 to 1
layout(location = 1) in mat3x4 in_world_from_box;  // by rows
layout(location = 4) in vec4 in_beam;  // the lamp's index, the length, the haze, and the near end's share of the width

layout(location = 0) out vec3 out_position;
layout(location = 1) flat out vec3 out_beam;

void main() {
    out_position = vec4(in_corner.xy * (in_corner.z < 0.0 ? in_beam.w : 1.0), in_corner.z, 1.0) * in_world_from_box;
    out_beam = in_beam.xyz;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
