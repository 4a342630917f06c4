#version 450

#include "normals.glsl"
#include "rim.glsl"
#include "shadows.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    float shadow = sun_shadow(in_position, vertex_normal());
    out_color = vec4(rim_light(character_light(in_position), material_color().rgb, material_normal(), shadow, in_height), 0.0);
}
