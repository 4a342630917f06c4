// The grid on which the scene is turned upside down in the sea.
#ifndef SEA_MIRROR_GLSL
#define SEA_MIRROR_GLSL

#include "scene_copy.glsl"

layout(push_constant) uniform MirrorConstants {
    uvec2 cells;
} mirror;

// A cell holds the cell that it mirrors: its row in the high half, and its column plus one in the low. Of several,
// the greatest is the lowest in the picture, which is the one that hides the others from the water.
uint pack_source(uvec2 cell) {
    return cell.y << 16 | cell.x + 1;
}

vec2 source_uv(uint source) {
    return (vec2(source & 0xffff, source >> 16) + vec2(-0.5, 0.5)) / vec2(mirror.cells);
}

#endif
