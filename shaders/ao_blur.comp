#version 450
// Averages the search's pattern away, over the pixels that lie on this one's surface.

#include "ssao.glsl"

layout(binding = SLOT_PASS_BUFFER + 1) readonly buffer Searched { float searched[]; };

float blurred(ivec2 pixel) {
    vec2 uv = (pixel + 0.5) * frame.pixel_size;
    float depth = raw_depth(uv);
    if (depth == 0.0) {
        return 1.0;
    }
    vec2 slope = depth_slope(uv, depth), sum = vec2(0.0);
    float tolerance = 0.25 * occlusion_reach(view_depth(depth));
    for (int index = 0; index < PATTERN_SIDE * PATTERN_SIDE; index++) {
        vec2 offset = vec2(index % PATTERN_SIDE, index / PATTERN_SIDE) - PATTERN_SIDE / 2, other = uv + offset * frame.pixel_size;
        float off_plane = abs(scene_depth(other) - view_depth(depth + dot(slope, offset)));
        ivec2 near = clamp(pixel + ivec2(offset), ivec2(0), ivec2(ssao.size) - 1);
        sum += vec2(searched[near.y * ssao.size.x + near.x], 1.0) * fade_out(0.5 * tolerance, tolerance, off_plane);
    }
    return sum.x / sum.y;
}

void main() {
    if (own_pixel().y < ssao.size.y) {
        result[own_place()] = blurred(own_pixel());
    }
}
