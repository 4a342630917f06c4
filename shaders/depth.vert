#version 450

#include "model.glsl"

void main() {
    place_vertex();
}
