// A model's material at a pixel.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "draw.glsl"
#include "frame.glsl"

// A material's textures, in the order of their slots, feature bits and UV maps.
const uint COLOR = 0, METAL_ROUGHNESS = 1, NORMAL = 2, OCCLUSION = 3, EMISSIVE = 4;

layout(binding = SLOT_COLOR + COLOR) uniform sampler2D color_texture;
layout(binding = SLOT_COLOR + METAL_ROUGHNESS) uniform sampler2D metal_roughness_texture;
layout(binding = SLOT_COLOR + NORMAL) uniform sampler2D normal_texture;
layout(binding = SLOT_COLOR + OCCLUSION) uniform sampler2D occlusion_texture;
layout(binding = SLOT_COLOR + EMISSIVE) uniform sampler2D emissive_texture;

// From both of a mesh's sets of coordinates to a texture's.
struct UvMap {
    vec4 u;
    vec4 v;
    vec2 offset;
    vec2 padding;
};

layout(binding = SLOT_UV_MAPS) readonly buffer UvMaps { UvMap uv_maps[]; };

layout(location = 0) in vec4 in_uvs;
layout(location = 1) centroid in vec4 in_color;  // or under MSAA it would run wild beside a thin triangle

vec2 uv_of(uint which) {
    if (!HAS(FEATURE_UV_MAPS)) {
        return in_uvs.xy;
    }
    UvMap map = uv_maps[draw.first_uv_map + which];
    return vec2(dot(map.u, in_uvs), dot(map.v, in_uvs)) + map.offset;
}

vec4 texel_or(sampler2D image, uint which, vec4 otherwise) {
    return HAS(FEATURE_TEXTURES << which) ? texture(image, uv_of(which)) : otherwise;
}

vec4 untextured_color() {
    return HAS(FEATURE_COLORS) ? draw.color * in_color : draw.color;
}

vec4 material_color() {
    return untextured_color() * texel_or(color_texture, COLOR, vec4(1.0));
}

#endif
