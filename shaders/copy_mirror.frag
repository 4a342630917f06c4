#version 450
// Gathers the colours that a column of cells mirrors. That fills their gaps, and blurs them up and down as water does.

#include "sea_mirror.glsl"

layout(binding = SLOT_PASS_BUFFER) readonly buffer Sources {
    uint sources[];
};

layout(location = 0) out vec4 out_color;

const int TAPS = 4;

// What is brighter than this is a lamp, which has its own streak.
const float BRIGHTEST = 1.0;

void main() {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        // The outer taps come from the columns on either side, in case this one was skipped.
        ivec2 cell = ivec2(gl_FragCoord.xy) * ivec2(1, 2) + ivec2((tap + 1) / 2 - 1, tap - 1);
        cell = clamp(cell, ivec2(0), ivec2(mirror.cells) - 1);
        uint source = sources[cell.y * mirror.cells.x + cell.x];
        vec2 uv = source_uv(source);
        vec3 color = scene_color(uv - 0.2 * frame.pixel_size);
        // It fades toward the top of the picture, past which nothing is known.
        float weight = (tap == 0 || tap == TAPS - 1 ? 0.2 : 0.36) * float(source != 0) * saturate(12.0 * uv.y);
        sum += vec4(color * BRIGHTEST / max(max_channel(color), BRIGHTEST), 1.0) * weight;
    }
    out_color = sum / max(sum.a, 1.0);
}
