#version 450
// Adds the rim light to a character. It is the same from every viewpoint.

#include "material.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    vec3 color = material_color();
    // The floor keeps near-black texels quiet.
    vec3 bright_albedo = color / max(max_channel(color), 0.02);
    float contrast = min(frame.rim_contrast, 0.99999);
    float facing = saturate((dot(material_normal(), frame.rim_direction) - contrast / 2.0) / (1.0 - contrast));
    float upper_body = smoothstep(0.4, 0.6, in_height);
    out_color = vec4(frame.rim_color * bright_albedo * facing * upper_body, 0.0);
}
