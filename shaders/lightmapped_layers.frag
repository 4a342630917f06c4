#version 450

layout(binding = SLOT_COLOR) uniform sampler2D atlas;

layout(location = 0) flat in vec3 in_shift_and_weight;

layout(location = 0) out vec4 out_lux;

void main() {
    out_lux = texelFetch(atlas, ivec2(gl_FragCoord.xy + in_shift_and_weight.xy), 0) * in_shift_and_weight.z;
}
