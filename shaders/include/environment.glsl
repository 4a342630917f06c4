// The environment cube: the light from every direction, at each level of blur from a mirror's to the cosine's.
// Each level is folded flat as an octahedron, with texel centres on its edges, so one plain sample has no seams.
#ifndef ENVIRONMENT_GLSL
#define ENVIRONMENT_GLSL

#include "frame.glsl"

layout(binding = SLOT_ENVIRONMENT) uniform sampler2D environment_cube;

const float DIFFUSE_LEVEL = ENVIRONMENT_LEVELS - 1;

// Between texel centres, across a level.
float level_steps(float level) {
    return max(frame.cube_steps / float(1 << int(level)), frame.cube_least_steps);
}

vec2 signs(vec2 point) {
    return step(0.0, point) * 2.0 - 1.0;
}

// The direction at a point of a level, from -1 to 1. Up is in the middle.
vec3 unfold(vec2 point) {
    float height = 1.0 - abs(point.x) - abs(point.y);
    return normalize(vec3(height < 0.0 ? (1.0 - abs(point.yx)) * signs(point) : point, height).xzy);
}

// `level` is a whole number.
vec3 environment_at(vec3 direction, float level) {
    vec2 point = direction.xz * frame.cube_turn.x + vec2(direction.z, -direction.x) * frame.cube_turn.y;
    point /= abs(point.x) + abs(point.y) + abs(direction.y);
    point = direction.y < 0.0 ? (1.0 - abs(point.yx)) * signs(point) : point;
    vec2 uv = ((point * 0.5 + 0.5) * level_steps(level) + 0.5) / (frame.cube_steps + 1.0);
    return textureLod(environment_cube, vec2(uv.x, (uv.y + level) / ENVIRONMENT_LEVELS), 0.0).rgb * frame.cube_scale;
}

// The radiance that it gives a white surface.
vec3 ambient_light(vec3 normal) {
    if (!HAS(FEATURE_SKY)) {
        return frame.ambient_color * (1.0 + 0.4 * normal.y * vec3(0.0, 0.5, 1.0));
    }
    return environment_at(normal, DIFFUSE_LEVEL);
}

// The same for a level surface, which is one texel and so costs less.
vec3 ambient_light_from_above() {
    if (!HAS(FEATURE_SKY)) {
        return ambient_light(vec3(0.0, 1.0, 0.0));
    }
    vec2 middle = level_steps(DIFFUSE_LEVEL) / 2.0 + vec2(0.0, DIFFUSE_LEVEL * (frame.cube_steps + 1.0));
    return texelFetch(environment_cube, ivec2(middle), 0).rgb * frame.cube_scale;
}

vec3 reflected_light(vec3 direction, float roughness) {
    float level = roughness * DIFFUSE_LEVEL;
    if (!HAS(FEATURE_SKY)) {
        return ambient_light(direction);
    }
    if (!HAS(FEATURE_BLENDS_LEVELS)) {
        return environment_at(direction, floor(level + 0.5));
    }
    float sharper = min(floor(level), DIFFUSE_LEVEL - 1.0);
    return mix(environment_at(direction, sharper), environment_at(direction, sharper + 1.0), level - sharper);
}

#endif
