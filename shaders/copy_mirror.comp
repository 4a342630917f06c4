#version 450
// Sends each point of the picture to where still water would mirror it. Unlike a marched ray, this misses nothing thin.

#include "sea_mirror.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = SLOT_PASS_BUFFER) buffer Sources {
    uint sources[];
};

void main() {
    uint row = gl_GlobalInvocationID.x / mirror.cells.x;
    uvec2 cell = uvec2(gl_GlobalInvocationID.x - row * mirror.cells.x, row);
    vec2 cells = vec2(mirror.cells), uv = (vec2(cell) + 0.5) / cells;
    float depth = scene_depth_under(uv);
    vec3 position = frame.eye + view_ray(uv) * depth;
    vec4 clip = frame.clip_from_world * vec4(position.x, -position.y, position.z, 1.0);
    vec2 place = (clip.xy / clip.w * 0.5 + 0.5) * cells;
    bool is_solid = depth < 1e8 * frame.near && position.y > 0.0 && row < mirror.cells.y;
    if (is_solid && clip.w > 0.0 && all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, cells))) {
        atomicMax(sources[uint(place.y) * mirror.cells.x + uint(place.x)], pack_source(cell));
    }
}
