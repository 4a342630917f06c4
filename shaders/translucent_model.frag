#version 450

#include "shading.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    vec4 shaded = shade_model(vec4(1.0), probed_light(), UNKNOWN, vec2(0.0));
    out_color = vec4(shaded.rgb, 1.0) * saturate(shaded.a);
}
