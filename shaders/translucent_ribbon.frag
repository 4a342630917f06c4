#version 450

#include "mist.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec4 in_layout;
layout(location = 2) in vec4 in_color;
layout(location = 3) flat in vec4 in_finish;

layout(binding = SLOT_COLOR) uniform sampler2D color_texture;

layout(location = 0) out vec4 out_color;

void main() {
    // The share of the pixel that lies between the edges. A thin ribbon's light then sums alike wherever it falls.
    float across = in_layout.x, half_width = max(in_layout.y, 1e-9);
    float pixel = max(length(vec2(dFdx(across), dFdy(across))), 1e-9);
    float coverage = saturate((min(across + 0.5 * pixel, half_width) - max(across - 0.5 * pixel, -half_width)) / pixel);

    // Dividing here, not in the vertices, keeps the pattern straight where the ribbon widens.
    vec2 uv = vec2(in_layout.z, 0.5 + 0.5 * in_layout.w * across / max(half_width, 0.5 * pixel));
    // A wake is mostly seen at a slant, where the usual level would blur its foam away.
    float bias = in_finish.w - 1.0;
    vec4 color = max(in_color, 0.0) * texture(color_texture, uv, bias) * vec4(1.0, 1.0, 1.0, coverage);
    out_color = shade_mist(in_position, color, in_finish.w, Finish(in_finish.x, in_finish.y, in_finish.z, 1.0), half_width);
}
