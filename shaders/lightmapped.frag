#version 450

#include "opaque.glsl"

layout(binding = SLOT_LIGHTMAP) uniform sampler2D lightmap;  // lux, and the share of the sky that arrives

layout(location = 0) out vec4 out_color;

// A cubic B-spline over 4x4 texels, from four linear reads. Shadows' edges show no steps under it.
vec4 smooth_texel(vec2 texel, vec2 size) {
    vec2 first = floor(texel - 0.5), t = texel - 0.5 - first, rest = 1.0 - t;
    vec2 outer_low = rest * rest * rest / 6.0, outer_high = t * t * t / 6.0;
    vec2 low = outer_low + 2.0 / 3.0 - t * t + 3.0 * outer_high, high = 1.0 - low;
    vec4 at = (vec4(0.5 - outer_low / low, 1.5 + outer_high / high) + first.xyxy) / size.xyxy;
    return mix(mix(textureLod(lightmap, at.xy, 0.0), textureLod(lightmap, at.zy, 0.0), high.x),
        mix(textureLod(lightmap, at.xw, 0.0), textureLod(lightmap, at.zw, 0.0), high.x), high.y);
}

void main() {
    vec2 size = textureSize(lightmap, 0), texel = in_uvs.zw * size;
    vec4 light = HAS(FEATURE_SMOOTH_LIGHTMAPS) ? smooth_texel(texel, size) : textureLod(lightmap, in_uvs.zw, 0.0);
    out_color = shade_opaque(Baked(min(light.rgb, draw.lightmap_ceiling) * frame.exposure, 1.0, true, draw.baked_suns), light.a, texel);
}
