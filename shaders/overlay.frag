#version 450
// egui's colours are premultiplied sRGB codes, and it means them to be blended as they are.

layout(binding = SLOT_COLOR) uniform sampler2D glyphs;

layout(location = 0) in vec2 in_uv;
layout(location = 1) in vec4 in_color;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = in_color * textureLod(glyphs, in_uv, 0.0);
}
