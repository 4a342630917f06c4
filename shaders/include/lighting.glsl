// The one lighting function. Every lit surface calls it, which is why a sector's edge is the same on all.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "environment.glsl"
#include "lights.glsl"
#include "shadows.glsl"
#include "sky.glsl"

// First where each cluster's list starts, and the last one's end; then the lists of lamps.
layout(binding = SLOT_CLUSTERS) readonly buffer Clusters {
    uint cluster_data[];
};

const vec3 DIELECTRIC_REFLECTANCE = vec3(0.04);

// What a lightmap or a probe gives a surface.
struct Baked {
    vec3 irradiance;
    float lamps;  // the share of the baked lamps' diffuse light that this stands for
    bool is_lightmap;
    float suns;  // the same for the directional lights
};

const Baked NOT_BAKED = Baked(vec3(0.0), 0.0, false, 0.0);

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float eye_distance;
    vec3 reflectance;  // head on
    float roughness;  // as in glTF: the square root of the slopes' spread
    float wrap;  // 0 for a solid; 1 for mist, which is lit alike from every side and has no highlight
    vec3 occlusion;  // the share of ambient light that arrives
    vec3 sun_color;  // of the strongest directional light
    float sun_shadow;
    Baked baked;
    bool is_level;  // water and mist, which take ambient light from straight above
};

struct Lit {
    vec3 diffuse;  // the radiance that a white surface would have
    vec3 specular;
};

// A rough dielectric under the open sky. Callers change what differs.
Surface surface_at(vec3 position, vec3 normal) {
    vec3 to_eye = frame.eye - position;
    float eye_distance = length(to_eye);
    return Surface(position, normal, to_eye / eye_distance, eye_distance, DIELECTRIC_REFLECTANCE, 1.0, 0.0, vec3(1.0),
        frame.directional[0].color, sun_shadow(position, normal), NOT_BAKED, false);
}

// Schlick's weight of the grazing reflection.
float grazing(float cosine) {
    float rest = 1.0 - saturate(cosine);
    return square(rest * rest) * rest;
}

float diffuse_share(Surface surface, vec3 to_light) {
    return mix(saturate(dot(surface.normal, to_light)), 0.6, surface.wrap);
}

// GGX with Hammon's approximation of Smith's visibility, times the cosine.
vec3 highlight(Surface surface, float alpha, vec3 to_light) {
    float n_dot_l = saturate(dot(surface.normal, to_light));
    float n_dot_v = max(dot(surface.normal, surface.to_eye), 1e-3);
    vec3 halfway = to_light + surface.to_eye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
    float peak = square(dot(surface.normal, halfway)) * (alpha * alpha - 1.0) + 1.0;
    float shadowing = 2.0 * mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
    vec3 fresnel = mix(surface.reflectance, vec3(1.0), grazing(dot(halfway, to_light)));
    return fresnel * (alpha * alpha * n_dot_l * (1.0 - surface.wrap) / (PI * peak * peak * shadowing));
}

// The share of its surroundings that a surface mirrors.
vec3 mirror_share(Surface surface) {
    // Rough surfaces gain less toward grazing: a dielectric ends at 1 - roughness.
    float gain = saturate(1.0 - surface.roughness / (1.0 - DIELECTRIC_REFLECTANCE.x)) * grazing(dot(surface.normal, surface.to_eye));
    return mix(surface.reflectance, vec3(1.0), gain) * (1.0 - surface.wrap);
}

uint cluster_of(vec3 position) {
    float depth = max(dot(position - frame.eye, frame.forward), frame.near);
    float slice = log2(depth) * frame.slice_from_log_depth.x + frame.slice_from_log_depth.y;
    // Clamped on every axis, because helper pixels lie past the picture's edge.
    uvec3 cell = min(uvec3(gl_FragCoord.xy * frame.clusters_per_pixel, clamp(slice, 0.0, CLUSTERS_Z)), uvec3(CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z) - 1);
    return (cell.z * CLUSTERS_Y + cell.y) * CLUSTERS_X + cell.x;
}

Lit light_from_all_around(Surface surface) {
    vec3 mirrored = reflect(-surface.to_eye, surface.normal), mirror = mirror_share(surface) * surface.occlusion;
    if (surface.is_level) {
        // Water mirrors the horizon, which the sky map holds finely, and never the ground that the cube has under it.
        vec3 above = ambient_light_from_above();
        float blur = max(surface.roughness, fade_out(-0.5, 0.0, mirrored.y));
        return Lit(above * surface.occlusion, (HAS(FEATURE_SKY) ? mix(sky_radiance(mirrored), above, blur * blur) : above) * mirror);
    }
    // What the top coat mirrors never reaches the colour under it.
    surface.reflectance = DIELECTRIC_REFLECTANCE;
    vec3 entering = (1.0 - mirror_share(surface)) * surface.occlusion;
    vec3 diffuse = ambient_light(surface.normal);
    if (HAS(FEATURE_TERRAIN) && HAS(FEATURE_SKY) && !HAS(FEATURE_BLENDS_LEVELS)) {
        // Ground fills the picture, and shines only at grazing angles. There it mirrors the horizon, which haze reads anyway.
        float blur = max(square(surface.roughness), saturate(1.5 * mirrored.y));
        return Lit(diffuse * entering, mix(sky_radiance(-surface.to_eye), diffuse, blur) * mirror);
    }
    return Lit(diffuse * entering, reflected_light(mirrored, surface.roughness) * mirror);
}

// Adds one light to the `live` sum, but for the share of it that is `baked`.
void add_light(inout Lit live, inout Lit baked, Lit light, float live_share, float baked_share) {
    live = Lit(live.diffuse + light.diffuse * live_share, live.specular + light.specular * live_share);
    baked = Lit(baked.diffuse + light.diffuse * baked_share, baked.specular + light.specular * baked_share);
}

Lit light_surface(Surface surface) {
    if (HAS(FEATURE_SHOWS_AMBIENT)) {
        return light_from_all_around(surface);
    }
    float alpha = max(square(surface.roughness), 0.004);
    Lit lit = Lit(vec3(0.0), vec3(0.0)), baked = lit;

    // No cluster has its top bit set. Tying the count to it keeps Mesa's software driver from specialising
    // on a uniform loop, which has it compile the sea again in every frame in which the camera moves.
    uint cluster = cluster_of(surface.position);
    for (uint index = 0; index < frame.directional_count + (cluster >> 31); index++) {
        Sunlight light = frame.directional[index];
        vec3 illuminance = light.illuminance * (index == 0 ? surface.sun_color * surface.sun_shadow : light.color);
        Lit own = Lit(illuminance * diffuse_share(surface, light.shading_direction),
            illuminance * highlight(surface, min(alpha + 0.5 * light.disc_radius, 1.0), light.direction));
        add_light(lit, baked, own, 1.0 - surface.baked.suns, surface.baked.suns);
    }

    float pixel_width = surface.eye_distance * frame.pixel_angle;
    for (uint entry = cluster_data[cluster], end = cluster_data[cluster + 1]; entry < end; entry++) {
        Lamp lamp = lamps[cluster_data[entry]];
        vec3 to_light = lamp.position - surface.position;
        float distance_squared = max(dot(to_light, to_light), 1e-4);
        float inverse_distance = inversesqrt(distance_squared);
        to_light *= inverse_distance;
        vec3 illuminance =
            lamp_illuminance(lamp, distance_squared) * lamp_mask(lamp, -to_light, pixel_width * inverse_distance);
        // A stylised lamp has no cosine, but for the last few degrees, where a curved model would show a hard line.
        float facing = saturate(diffuse_share(surface, to_light) * (is_stylised(lamp) ? 8.0 : 1.0));
        Lit own = Lit(illuminance * facing, illuminance * highlight(surface, alpha, to_light));
        float baked_share = surface.baked.lamps * max(lamp.baked, 0.0);
        add_light(lit, baked, own, 1.0 - (surface.baked.is_lightmap ? abs(lamp.baked) : baked_share), baked_share);
    }
    // A baked light's highlight is live, but dimmed as far as the bake found it shadowed.
    lit.diffuse += surface.baked.irradiance;
    lit.specular += baked.specular * saturate(max_channel(surface.baked.irradiance) / max(max_channel(baked.diffuse), 1e-9));
    lit.diffuse /= PI;

    Lit ambient = light_from_all_around(surface);
    return Lit(lit.diffuse + ambient.diffuse, lit.specular + ambient.specular);
}

#endif
