#version 450

#include "draw.glsl"
#include "model.glsl"

void main() {
    vec3 position = place_vertex();
    Cascade cascade = frame.cascades[draw.cascade];
    vec2 within = (vec2(dot(position, frame.shadow_right), dot(position, frame.shadow_up)) - cascade.centre) / cascade.radius;
    gl_Position = vec4(within, dot(vec4(position, 1.0), frame.shadow_depth_plane), 1.0);
    if (HAS(FEATURE_ALPHA)) {
        pass_on_surface();
    }
}
