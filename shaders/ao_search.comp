#version 450
// Finds how much of each pixel's sky the depth buffer hides nearby.

#include "ssao.glsl"

const int DIRECTIONS = 3, STEPS = 3;

// From the eye, along the view's own axes, which keeps its precision far from the origin.
vec3 seen_point(vec2 uv, float depth) {
    return vec3((uv * 2.0 - 1.0) * frame.half_extent, 1.0) * view_depth(depth);
}

float openness(ivec2 pixel) {
    vec2 uv = (pixel + 0.5) * frame.pixel_size;
    float depth = raw_depth(uv);
    if (depth == 0.0) {
        return 1.0;
    }
    vec2 slope = depth_slope(uv, depth);
    vec3 point = seen_point(uv, depth);
    vec3 normal = normalize(vec3(-slope / (2.0 * frame.pixel_size * frame.half_extent), dot(slope / frame.pixel_size, uv - 0.5) - depth) / depth);
    float reach = occlusion_reach(point.z), pixels = reach / (2.0 * point.z * frame.half_extent.y * frame.pixel_size.y);

    ivec2 cell = pixel % PATTERN_SIDE;
    int index = cell.y * PATTERN_SIDE + cell.x;
    float turn = (index + 0.5) / square(PATTERN_SIDE), start = fract(0.3 + index * 0.618034), hidden = 0.0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        float angle = (direction + turn) * (2.0 * PI / DIRECTIONS), horizon = 0.0;
        for (int stride = 0; stride < STEPS; stride++) {
            vec2 other = uv + round(vec2(cos(angle), sin(angle)) * (1.0 + pixels * square((stride + start) / STEPS))) * frame.pixel_size;
            vec3 offset = seen_point(other, raw_depth(other)) - point;
            float distance = length(offset) + 1e-9;
            // What is out of reach hides nothing, so a thing far in front leaves no halo.
            float rise = (dot(offset, normal) - 0.02 * reach) / distance;
            bool is_seen = other == clamp(other, 0.0, 1.0);
            horizon = max(horizon, is_seen ? rise * fade_out(0.5 * reach, 1.2 * reach, distance) : 0.0);
        }
        // By the cosine a horizon hides the square of its sine. The sine itself makes up for what the eye cannot see.
        hidden += horizon / DIRECTIONS;
    }
    return 1.0 - hidden;
}

void main() {
    if (own_pixel().y < ssao.size.y) {
        result[own_place()] = openness(own_pixel());
    }
}
