#version 450
// Adds the beams to the picture, whose pixels are finer than theirs.

#include "scene_copy.glsl"

layout(binding = SLOT_COLOR) uniform sampler2D beam_map;

layout(location = 0) out vec4 out_color;

void main() {
    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    if (!HAS(FEATURE_FINE)) {
        out_color = vec4(textureLod(beam_map, uv, 0.0).rgb, 0.0);
        return;
    }
    // Texels count as far as their rays ended at this pixel's depth, so no glow creeps over what stands in front.
    vec2 size = textureSize(beam_map, 0), place = uv * size - 0.5;
    float depth = scene_depth(uv);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 texel = clamp(floor(place) + vec2(tap & 1, tap >> 1), vec2(0.0), size - 1.0), nearness = 1.0 - abs(place - texel);
        float other = scene_depth_under((texel + 0.5) / size);
        float weight = max(nearness.x * nearness.y, 0.01) / (0.03 + abs(other - depth) / min(other, depth));
        sum += vec4(texelFetch(beam_map, ivec2(texel), 0).rgb, 1.0) * weight;
    }
    out_color = vec4(sum.rgb / sum.a, 0.0);
}
