#version 450
// Stretches the finished picture over a larger output.

#include "tone.glsl"

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D picture;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = textureLod(picture, gl_FragCoord.xy * post.uv_per_pixel, 0.0);
}
