// Shades an opaque model under the shadow discs and screen-space occlusion.
#ifndef OPAQUE_GLSL
#define OPAQUE_GLSL

#include "shading.glsl"

layout(binding = SLOT_OCCLUSION) uniform sampler2D occlusion_map;

vec4 shade_opaque(Baked baked, float baked_occlusion, vec2 lightmap_texel) {
    vec4 screen = HAS(FEATURE_DISCS | FEATURE_SSAO) ? textureLod(occlusion_map, gl_FragCoord.xy * frame.pixel_size, 0.0) : vec4(1.0);
    return vec4(shade_model(screen, baked, baked_occlusion, lightmap_texel).rgb, 1.0);
}

#endif
