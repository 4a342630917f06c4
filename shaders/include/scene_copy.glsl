// What has been drawn so far, for passes that read it while they draw.
#ifndef SCENE_COPY_GLSL
#define SCENE_COPY_GLSL

#include "frame.glsl"

layout(binding = SLOT_SCENE_DEPTH) uniform sampler2D scene_depth_map;
layout(binding = SLOT_SCENE_COLOR) uniform sampler2D scene_color_map;

// In metres along the view axis.
float scene_depth(vec2 uv) {
    return view_depth(textureLod(scene_depth_map, uv, 0.0).r);
}

// The same for the middle of a coarser texel, which may be a corner of four pixels. It always takes the same one.
float scene_depth_under(vec2 uv) {
    return scene_depth(uv - 0.2 * frame.pixel_size);
}

vec3 scene_color(vec2 uv) {
    return textureLod(scene_color_map, uv, 0.0).rgb;
}

#endif
