// Shades an opaque model under the shadow discs.
#ifndef OPAQUE_GLSL
#define OPAQUE_GLSL

#include "shading.glsl"

layout(binding = SLOT_OCCLUSION) uniform sampler2D occlusion_map;

vec4 shade_opaque(bool is_lightmapped, vec3 baked_irradiance) {
    vec3 ambient_share = textureLod(occlusion_map, gl_FragCoord.xy * frame.pixel_size, 0.0).rgb;
    return vec4(shade_model(ambient_share, is_lightmapped, baked_irradiance).rgb, 1.0);
}

#endif
