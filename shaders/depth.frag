#version 450
// Cuts a material away where its alpha is low, in the depth and shadow passes. Later passes draw only
// where the depth is equal, so they need no test of their own.

#include "material.glsl"

void main() {
    if (material_color().a < draw.alpha_cutoff) {
        discard;
    }
}
