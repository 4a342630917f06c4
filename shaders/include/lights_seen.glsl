// Whether the eye sees a lamp.
#ifndef LIGHTS_SEEN_GLSL
#define LIGHTS_SEEN_GLSL

#include "lights.glsl"
#include "scene_copy.glsl"

// A lamp's own glass and housing, this many metres in front of it, do not hide it.
const float HOUSING = 0.25;

// From 0 to 1, over four points that lie `reach` pixels to each side.
float lamp_seen(Lamp lamp, float reach) {
    vec4 centre = frame.clip_from_world * vec4(lamp.position, 1.0);
    vec2 uv = centre.xy / max(centre.w, frame.near) * 0.5 + 0.5;
    float seen = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        seen += 0.25 * step(centre.w - HOUSING, scene_depth(uv + quad_corner(tap) * reach * frame.pixel_size));
    }
    return seen;
}

#endif
