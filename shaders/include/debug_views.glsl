// What the debug views paint in place of a surface's light.
#ifndef DEBUG_VIEWS_GLSL
#define DEBUG_VIEWS_GLSL

#include "lighting.glsl"

// Black for none, then from blue for one through green for four to red for sixteen.
vec3 lamp_count_color(uint count) {
    float heat = log2(max(float(count), 1.0)) / 2.0 - 1.0;
    return count == 0 ? vec3(0.0) : 0.5 * clamp(vec3(heat, 1.0 - abs(heat), -heat), 0.0, 1.0);
}

// `texel` is where the surface lies in its lightmap.
vec3 debug_color(Surface surface, vec2 texel) {
    if (PAINT == PAINT_OCCLUSION) {
        return surface.occlusion;
    }
    if (PAINT == PAINT_NORMALS) {
        return surface.normal * 0.5 + 0.5;
    }
    if (PAINT == PAINT_TEXELS) {
        vec3 checks = ((int(texel.x) + int(texel.y)) & 1) == 0 ? vec3(0.5, 0.35, 0.1) : vec3(0.1, 0.15, 0.3);
        return (surface.baked.is_lightmap ? checks : vec3(0.1)) * (0.75 + 0.25 * surface.normal.y);
    }
    uint cluster = cluster_of(surface.position);
    return lamp_count_color(cluster_data[cluster + 1] - cluster_data[cluster]) + 0.02 * (1.0 + surface.normal.y);
}

#endif
