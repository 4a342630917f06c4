// What both steps of screen-space occlusion share. They are compute shaders, which some GPUs run many times faster.
#ifndef SSAO_GLSL
#define SSAO_GLSL

#include "scene_copy.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(push_constant) uniform SsaoConstants {
    uvec2 size;  // of the picture
    uint first_place;  // of this dispatch, in `result`
    uint padding;
} ssao;

// Row by row.
layout(binding = SLOT_PASS_BUFFER) writeonly buffer Result { float result[]; };

// This invocation's place in `result`.
uint own_place() {
    return ssao.first_place + gl_GlobalInvocationID.x;
}

ivec2 own_pixel() {
    return ivec2(own_place() % ssao.size.x, own_place() / ssao.size.x);
}

// Each pixel of a square this wide looks in other directions, and the blur gathers exactly one such square.
const int PATTERN_SIDE = 4;

float raw_depth(vec2 uv) {
    return textureLod(scene_depth_map, uv, 0.0).r;
}

// The change of raw depth over one pixel, which is constant on a plane. It is taken on the side with no edge.
vec2 depth_slope(vec2 uv, float depth) {
    vec2 x = vec2(frame.pixel_size.x, 0.0), y = vec2(0.0, frame.pixel_size.y);
    vec2 after = vec2(raw_depth(uv + x), raw_depth(uv + y)) - depth, before = depth - vec2(raw_depth(uv - x), raw_depth(uv - y));
    vec2 inner = mix(after, before, lessThan(abs(before), abs(after)));
    inner = mix(inner, after, lessThan(uv, frame.pixel_size));
    return mix(inner, before, greaterThan(uv, 1.0 - frame.pixel_size));
}

// How far occluders count, in metres: less from close up, so that the samples stay near on the screen.
float occlusion_reach(float distance) {
    return min(0.7, 0.35 * frame.half_extent.y * distance);
}

#endif
