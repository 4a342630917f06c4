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
};

layout(binding = SLOT_LIGHTS) readonly buffer Lamps {
    Lamp lamps[];
};

// The share of a lamp's light that its cone and sector let out along a unit `direction`. The sector's
// edge is hard, but for `blur` radians of anti-aliasing.
float lamp_mask(Lamp lamp, vec3 direction, float blur) {
    float cone = saturate(dot(direction, lamp.cone_axis) + lamp.cone_offset);
    float level_length = sqrt(max(1.0 - square(dot(direction, lamp.sector_up)), 0.0));
    float inside = dot(direction, lamp.sector_centre) - lamp.sector_cos_half * level_length;
    return cone * cone * saturate(0.5 + inside * lamp.sector_sharpness / blur);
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
