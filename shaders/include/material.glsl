// A model's material at a pixel.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "frame.glsl"

const bool IS_TERRAIN = (FEATURES & FEATURE_TERRAIN) != 0;
const bool HAS_COLOR_TEXTURE = (FEATURES & FEATURE_COLOR_TEXTURE) != 0;
const bool HAS_NORMAL_TEXTURE = (FEATURES & FEATURE_NORMAL_TEXTURE) != 0;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_uvs;
layout(location = 3) in vec4 in_color;
layout(location = 4) in float in_height;

layout(binding = SLOT_COLOR) uniform sampler2D color_texture;
layout(binding = SLOT_NORMAL) uniform sampler2D normal_texture;

layout(push_constant) uniform MaterialConstants {
    vec3 color;
    float roughness;
    vec3 emissive;
    float metallic;
} material;

vec3 material_color() {
    vec3 color = material.color * in_color.rgb;
    return HAS_COLOR_TEXTURE ? color * texture(color_texture, in_uvs.xy).rgb : color;
}

vec3 material_normal() {
    vec3 normal = normalize(in_normal);
    if (HAS_NORMAL_TEXTURE) {
        // The directions in which u and v grow, from how they and the position change between pixels.
        vec3 across_y = cross(dFdy(in_position), normal);
        vec3 across_x = cross(normal, dFdx(in_position));
        vec2 uv_x = dFdx(in_uvs.xy), uv_y = dFdy(in_uvs.xy);
        float handedness = sign(dot(across_y, dFdx(in_position)));
        vec3 along_u = across_y * uv_x.x + across_x * uv_y.x;
        vec3 along_v = across_y * uv_x.y + across_x * uv_y.y;
        float scale = handedness * inversesqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-30));
        vec3 tilt = texture(normal_texture, in_uvs.xy).xyz * 2.0 - 1.0;
        normal = normalize((along_u * tilt.x - along_v * tilt.y) * scale + normal * tilt.z);
    }
    return gl_FrontFacing ? normal : -normal;
}

#endif
