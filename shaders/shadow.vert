#version 450

#include "draw.glsl"
#include "model.glsl"

void main() {
    gl_Position = vec4(in_cascade(frame.cascades[draw.cascade], place_vertex()), 1.0);
    if (HAS(FEATURE_ALPHA)) {
        pass_on_surface();
    }
}
