#version 450
// Two vertices for each of a ribbon's points.

#include "finish.glsl"
#include "waves.glsl"

struct RibbonPair {
    vec3 centre;
    float u;
    vec3 reach;  // to the second vertex
    float v_span;
    vec4 color;  // a negative opacity marks a join between two ribbons, whose side is in `u`
};

layout(binding = SLOT_PASS_BUFFER) readonly buffer RibbonPairs {
    RibbonPair pairs[];
};

layout(push_constant) uniform RibbonConstants {
    Finish finish;
    float rides_waves;  // 0 or 1
} ribbon;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec4 out_layout;  // metres from the middle, the half-width, u and v's span
layout(location = 2) out vec4 out_color;
layout(location = 3) flat out vec4 out_finish;  // with the wrap last

void main() {
    RibbonPair pair = pairs[gl_VertexIndex >> 1];
    float side = pair.color.a < 0.0 ? pair.u : float(gl_VertexIndex & 1) * 2.0 - 1.0;
    // A margin of a pixel lets the fragment shader find how much of each pixel the ribbon covers.
    float half_width = length(pair.reach);
    float across = side * (half_width + frame.pixel_angle * distance(pair.centre, frame.eye)) * sign(half_width);

    out_position = pair.centre + pair.reach * (across / max(half_width, 1e-20));
    out_position.y = mix(out_position.y, swell_at(out_position.xz).height, ribbon.rides_waves);
    out_layout = vec4(across, half_width, pair.u, pair.v_span);
    out_color = pair.color;
    out_finish = vec4(ribbon.finish.glow, ribbon.finish.cover, ribbon.finish.softness, 1.0 - ribbon.rides_waves);
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
