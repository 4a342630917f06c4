#version 450
// Lays one tile of a layer on its lightmap page.

layout(push_constant) uniform LayerConstants {
    vec2 clip_per_texel;
    uint tiles_across;  // the atlas
    uint last_weight;
} page;

layout(binding = SLOT_PASS_BUFFER) readonly buffer Weights { float weights[]; };

layout(location = 0) in vec4 in_tile;  // its first texel in the page, and its weight's index

layout(location = 0) flat out vec3 out_shift_and_weight;  // the shift goes from the page to the atlas

void main() {
    vec2 texel = in_tile.xy + vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * LIGHTMAP_TILE;
    gl_Position = vec4(texel * page.clip_per_texel - 1.0, 0.0, 1.0);
    vec2 in_atlas = vec2(gl_InstanceIndex % page.tiles_across, gl_InstanceIndex / page.tiles_across) * LIGHTMAP_TILE;
    out_shift_and_weight = vec3(in_atlas - in_tile.xy, weights[min(uint(in_tile.z), page.last_weight)]);
}
