#version 450
// Averages the search's pattern away, over the pixels that lie on this one's surface.

#include "ssao.glsl"

layout(binding = SLOT_OCCLUSION) uniform sampler2D openness_map;

layout(location = 0) out vec4 out_ambient_share;

void main() {
    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    float depth = raw_depth(uv);
    out_ambient_share = vec4(1.0);
    if (depth == 0.0) {
        return;
    }
    vec2 slope = depth_slope(uv, depth), sum = vec2(0.0);
    float tolerance = 0.25 * occlusion_reach(view_depth(depth));
    for (int index = 0; index < PATTERN_SIDE * PATTERN_SIDE; index++) {
        vec2 offset = vec2(index % PATTERN_SIDE, index / PATTERN_SIDE) - PATTERN_SIDE / 2, other = uv + offset * frame.pixel_size;
        float off_plane = abs(scene_depth(other) - view_depth(depth + dot(slope, offset)));
        sum += vec2(textureLod(openness_map, other, 0.0).r, 1.0) * fade_out(0.5 * tolerance, tolerance, off_plane);
    }
    out_ambient_share.a = sum.x / sum.y;
}
