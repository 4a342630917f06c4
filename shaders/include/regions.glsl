// Light regions: the colours of the light on characters, blended for each pixel.
#ifndef REGIONS_GLSL
#define REGIONS_GLSL

#include "frame.glsl"

struct Region {
    vec3 rim_color;
    float strength;
    vec3 sun_color;
    float inverse_fade_radius;
    float falloff;
    int priority;
    uint first_corner;
    uint corner_count;
    vec2 least;  // corners of the box around the polygon
    vec2 greatest;
};

layout(binding = SLOT_REGIONS) readonly buffer Regions { Region regions[]; };  // highest priority first
layout(binding = SLOT_REGION_CORNERS) readonly buffer RegionCorners { vec2 region_corners[]; };

struct CharacterLight {
    vec3 rim_color;
    vec3 sun_color;
};

float region_weight(Region region, vec2 point) {
    bool is_inside = false;
    float nearest = 1e30;
    vec2 from = region_corners[region.first_corner + region.corner_count - 1] - point;
    for (uint corner = 0; corner < region.corner_count; corner++) {
        vec2 to = region_corners[region.first_corner + corner] - point, edge = to - from;
        nearest = min(nearest, length(from + edge * saturate(-dot(from, edge) / max(dot(edge, edge), 1e-12))));
        // Each edge that crosses the ray along +X swaps inside and outside.
        is_inside = is_inside != ((from.y > 0.0) != (to.y > 0.0) && (from.x * to.y > from.y * to.x) == (edge.y > 0.0));
        from = to;
    }
    return is_inside ? region.strength * pow(clamp(nearest * region.inverse_fade_radius, 1e-9, 1.0), region.falloff) : 0.0;
}

CharacterLight character_light(vec3 position) {
    CharacterLight sum = CharacterLight(vec3(0.0), vec3(0.0));
    float total = 0.0, heaviest = 0.0, kept = 1.0;
    int priority = 0;
    for (uint index = 0; index < frame.region_count; index++) {
        if (clamp(position.xz, regions[index].least, regions[index].greatest) != position.xz) {
            continue;
        }
        Region region = regions[index];
        // Lower priorities are gone at full weight. They go gradually from half weight on, or they would pop.
        kept = region.priority != priority ? fade_out(0.5, 1.0, heaviest) : kept;
        priority = region.priority;
        float weight = region_weight(region, position.xz);
        heaviest = max(heaviest, weight);
        sum = CharacterLight(sum.rim_color + region.rim_color * weight * kept, sum.sun_color + region.sun_color * weight * kept);
        total += weight * kept;
    }
    float missing = max(1.0 - total, 0.0), scale = 1.0 / max(total, 1.0);
    return CharacterLight(sum.rim_color * scale + frame.rim_color * missing, sum.sun_color * scale + frame.character_sun_color * missing);
}

#endif
