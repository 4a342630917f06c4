#version 450
// Cuts a material away where its alpha is low, in the depth and shadow passes. Later passes draw only
// where the depth is equal, so they need no test of their own.

#include "material.glsl"

layout(constant_id = 1) const uint SAMPLES = 1;

void main() {
    float excess = material_color().a - draw.alpha_cutoff;
    if (SAMPLES > 1) {
        // The edge is spread over one pixel's samples.
        float covered = saturate(0.5 + excess / max(fwidth(excess), 1e-4) + (excess == 0.0 ? 0.5 : 0.0));
        gl_SampleMask[0] = (1 << int(covered * SAMPLES + 0.5)) - 1;
    } else if (excess < 0.0) {
        discard;
    } else {
        gl_SampleMask[0] = 1;
    }
}
