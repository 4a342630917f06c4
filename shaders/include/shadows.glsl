// The shadow of the strongest directional light.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

#include "frame.glsl"

layout(binding = SLOT_SHADOW) uniform sampler2DShadow shadow_map;

// From 0 in full shadow to 1 in full light. `normal` is the surface's own, without its texture's tilt.
float sun_shadow(vec3 position, vec3 normal) {
    if (!HAS(FEATURE_SHADOWS)) {
        return 1.0;
    }
    float depth = dot(position - frame.eye, frame.forward);
    Cascade cascade = frame.cascades[0];
    vec2 tile = vec2(0.0);
    float end = frame.cascade_ends[0];
    for (int index = 1; index < MAX_CASCADES; index++) {
        Cascade next = frame.cascades[index];
        if (depth > end && next.radius > 0.0) {
            cascade = next;
            end = frame.cascade_ends[index];
            tile = vec2(index & 1, index >> 1);
        }
    }

    // Lifted until no texel that the filter reads can lie above a flat surface, which is what acne is.
    const float FILTER_REACH = HAS(FEATURE_WIDE_SHADOW_FILTER) ? 2.2 : 1.5;
    vec3 to_light = frame.directional[0].shading_direction;
    float texel = 2.0 * cascade.radius / frame.shadow_side;
    position += (normal * FILTER_REACH * length(cross(normal, to_light)) + to_light) * texel;

    vec3 point = in_cascade(cascade, position);
    point.xy = (tile + point.xy * 0.5 + 0.5) / frame.shadow_grid;
    float lit = 0.0;
    const int TAPS = HAS(FEATURE_WIDE_SHADOW_FILTER) ? 4 : 1;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = TAPS == 1 ? vec2(0.0) : quad_corner(tap) * 0.5 / (frame.shadow_side * frame.shadow_grid);
        lit += textureLod(shadow_map, point + vec3(offset, 0.0), 0.0) / TAPS;
    }
    return mix(lit, 1.0, depth > frame.shadow_fade_start ? smoothstep(frame.shadow_fade_start, end, depth) : 0.0);
}

#endif
