// Point, spot and sector lights.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "falloff.glsl"

struct Lamp {
    vec3 position;
    float inverse_range_squared;
    vec3 intensity;
    float baked;  // 1 if a bake holds its diffuse light; -1 if it leaves lightmapped surfaces alone
    vec3 cone_axis;  // scaled, so that its dot with a direction plus the offset runs 0 to 1 over the edge
    float cone_offset;
    vec3 sector_up;
    float sector_cos_half;
    vec3 sector_centre;
    float sector_sharpness;  // 1 / the sine of half the sector
    vec3 outer_intensity;
    uint curve;  // a `Falloff`
    vec3 padding;
    uint is_masked;  // 0 if `lamp_mask` would give 1 everywhere
    vec3 sector_skew;  // its dot with a direction is what the nearer edge adds to the softness
    float sector_softness;  // the mean width of the edges, in radians
};

layout(binding = SLOT_LIGHTS) readonly buffer Lamps {
    Lamp lamps[];
};

layout(binding = SLOT_LAMP_SHADOW) uniform sampler2DShadow lamp_shadow_map;

// The share of a lamp's light that its cone and sector let out along a unit `direction`. The sector's
// edge is at least `blur` radians wide, for anti-aliasing.
float lamp_mask(Lamp lamp, vec3 direction, float blur) {
    float cone = square(saturate(dot(direction, lamp.cone_axis) + lamp.cone_offset));
    if (!HAS(FEATURE_SECTORS)) {
        return cone;
    }
    float level_length = sqrt(max(1.0 - square(dot(direction, lamp.sector_up)), 0.0));
    float inside = dot(direction, lamp.sector_centre) - lamp.sector_cos_half * level_length;
    float edge = max(lamp.sector_softness * level_length + dot(direction, lamp.sector_skew), blur);
    return cone * saturate(0.5 + inside * lamp.sector_sharpness / edge);
}

// From 0 in the full shadow of `frame.shadow_lamp` to 1 in its full light. `normal` is 0 for a point in the air.
float lamp_shadow(vec3 position, vec3 normal) {
    if (!HAS(FEATURE_LAMP_SHADOW)) {
        return 1.0;
    }
    // Lifted until no texel that the filter reads can lie above a flat surface.
    vec3 to_lamp = frame.shadow_lamp_position - position;
    position += (to_lamp + normal * (1.6 * length(to_lamp))) * frame.lamp_shadow_texel;
    vec4 clip = frame.lamp_clip_from_world * vec4(position, 1.0);
    if (max(abs(clip.x), abs(clip.y)) >= clip.w) {
        return 1.0;
    }
    return textureLod(lamp_shadow_map, clip.xyz / clip.w * vec3(0.5, 0.5, 1.0) + vec3(0.5, 0.5, 0.0), 0.0);
}

// Illuminance over intensity, at a squared distance, under the inverse square.
float lamp_falloff(Lamp lamp, float distance_squared) {
    return square(saturate(1.0 - square(distance_squared * lamp.inverse_range_squared))) / distance_squared;
}

// Whether a lamp follows a stylised curve, which has no cosine term.
bool is_stylised(Lamp lamp) {
    return HAS(FEATURE_CURVES) ? lamp.curve != 0 : false;
}

// On a surface that faces the lamp, before its mask. `Light::illuminance` is its twin on the CPU.
vec3 lamp_illuminance(Lamp lamp, float distance_squared) {
    if (is_stylised(lamp)) {
        float x = sqrt(distance_squared * lamp.inverse_range_squared);
        return x < 1.0 ? mix(lamp.outer_intensity, lamp.intensity, falloff_share(lamp.curve, x)) : vec3(0.0);
    }
    return lamp.intensity * lamp_falloff(lamp, distance_squared);
}

#endif
