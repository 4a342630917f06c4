#version 450

#include "model.glsl"

void main() {
    place_vertex();
    if (HAS(FEATURE_ALPHA)) {
        pass_on_surface();
    }
}
