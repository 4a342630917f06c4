#version 450
#include "frame.glsl"

layout(binding = SLOT_PASS_BUFFER) readonly buffer Petals { vec4 petals[]; };  // centre and radius
layout(location = 0) out vec3 position;

void main() {
    vec4 petal = petals[gl_InstanceIndex];
    float angle = gl_VertexIndex * 2.0 * PI / 3.0;
    position = petal.xyz + petal.w * vec3(cos(angle), 0.0, sin(angle));
    gl_Position = frame.clip_from_world * vec4(position, 1.0);
}
