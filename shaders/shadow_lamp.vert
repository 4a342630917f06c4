#version 450

#include "model.glsl"

void main() {
    gl_Position = frame.lamp_clip_from_world * vec4(place_vertex(), 1.0);
    if (HAS(FEATURE_ALPHA)) {
        pass_on_surface();
    }
}
