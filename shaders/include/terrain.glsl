// What distance and the sea do to the ground.
#ifndef TERRAIN_GLSL
#define TERRAIN_GLSL

#include "lighting.glsl"
#include "material.glsl"

// Ripples have gone where a pixel is this many metres wide.
const float RIPPLE_END = 0.11;

// What they then add to alpha².
const float RIPPLE_SPREAD = 0.03;

// Smooths `surface` toward the mesh's own normal, and returns the share of its colour that wetness leaves.
float weather_terrain(inout Surface surface, vec3 mesh_normal) {
    // The last wave's mark wanders a little along the shore.
    vec2 wander = abs(fract(surface.position.xz * mat2(0.11, 0.05, -0.029, 0.043)) - 0.5);
    float under_mark = frame.wet_height - surface.position.y + 0.12 * (dot(wander, 1.0 - wander) - 0.33);
    float damp = smoothstep(-0.02, 0.05, under_mark), film = smoothstep(0.05, 0.2, under_mark);
    // The film's edges are sharp, since half-wet sand would smear a low light across the beach. The bed has none.
    float gloss = smoothstep(0.06, 0.075, under_mark) * step(-frame.wet_height, surface.position.y);

    // Where a slope turns from the light, ripples are thin lit crests, which alias sooner.
    Sunlight sun = frame.directional[0];
    float thinning = 1.0 + 1.6 * fade_out(0.04, 0.12, dot(mesh_normal, sun.shading_direction)) * saturate(1e9 * sun.illuminance);
    float lost = smoothstep(0.35 * RIPPLE_END, RIPPLE_END, thinning * frame.distance_fade * surface.eye_distance * frame.pixel_angle);
    bool has_ripples = HAS(FEATURE_TEXTURES << NORMAL);
    float dry_roughness = has_ripples ? min(sqrt(sqrt(square(square(surface.roughness)) + RIPPLE_SPREAD * lost)), 1.0) : surface.roughness;
    surface.roughness = mix(dry_roughness, 0.11, gloss);
    // On a gentle slope the film lies level, so it mirrors what the sea beside it does.
    vec3 levelling = (vec3(0.0, 1.0, 0.0) - mesh_normal) * (gloss * smoothstep(0.9, 0.99, mesh_normal.y));
    surface.normal = normalize(mix(surface.normal, mesh_normal, max(lost, 0.3 * damp + 0.2 * film)) + levelling);
    return 1.0 - 0.55 * damp - 0.2 * film;
}

#endif
