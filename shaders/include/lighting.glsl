// The one lighting function. Every lit surface calls it, which is why a sector's edge is the same on all.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "lights.glsl"
#include "shadows.glsl"
#include "sky.glsl"

// Each channel's diffuse light is its dot with (normal, 1).
layout(binding = SLOT_AMBIENT) uniform Ambient {
    vec4 red;
    vec4 green;
    vec4 blue;
} ambient;

// First where each cluster's list starts, and the last one's end; then the lists of lamps.
layout(binding = SLOT_CLUSTERS) readonly buffer Clusters {
    uint cluster_data[];
};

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
    bool is_lightmapped;
    vec3 baked_irradiance;
};

struct Lit {
    vec3 diffuse;  // the radiance that a white surface would have
    vec3 specular;
};

// A rough dielectric under the open sky. Callers change what differs.
Surface surface_at(vec3 position, vec3 normal) {
    vec3 to_eye = frame.eye - position;
    float eye_distance = length(to_eye);
    return Surface(position, normal, to_eye / eye_distance, eye_distance, vec3(0.04), 1.0, 0.0, vec3(1.0),
        frame.directional[0].color, sun_shadow(position, normal), false, vec3(0.0));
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

vec3 ambient_light(vec3 normal) {
    vec4 facing = vec4(normal, 1.0);
    return max(vec3(dot(ambient.red, facing), dot(ambient.green, facing), dot(ambient.blue, facing)), 0.0);
}

// The share of its surroundings that a surface mirrors.
vec3 mirror_share(Surface surface) {
    vec3 at_grazing = max(vec3(1.0 - surface.roughness), surface.reflectance);
    return mix(surface.reflectance, at_grazing, grazing(dot(surface.normal, surface.to_eye))) * (1.0 - surface.wrap);
}

uint cluster_of(vec3 position) {
    float depth = max(dot(position - frame.eye, frame.forward), frame.near);
    float slice = log2(depth) * frame.slice_from_log_depth.x + frame.slice_from_log_depth.y;
    uvec3 cell = uvec3(gl_FragCoord.xy * frame.clusters_per_pixel, clamp(slice, 0.0, CLUSTERS_Z - 1.0));
    return (cell.z * CLUSTERS_Y + cell.y) * CLUSTERS_X + cell.x;
}

Lit light_surface(Surface surface) {
    float alpha = max(square(surface.roughness), 0.004);
    Lit lit = Lit(vec3(0.0), vec3(0.0));

    for (uint index = 0; index < frame.directional_count; index++) {
        Sunlight light = frame.directional[index];
        vec3 illuminance = light.illuminance * (index == 0 ? surface.sun_color * surface.sun_shadow : light.color);
        lit.diffuse += illuminance * diffuse_share(surface, light.shading_direction);
        lit.specular += illuminance * highlight(surface, min(alpha + 0.5 * light.disc_radius, 1.0), light.direction);
    }

    Lit baked = Lit(vec3(0.0), vec3(0.0));
    float pixel_width = surface.eye_distance * frame.pixel_angle;
    uint cluster = cluster_of(surface.position);
    for (uint entry = cluster_data[cluster], end = cluster_data[cluster + 1]; entry < end; entry++) {
        Lamp lamp = lamps[cluster_data[entry]];
        vec3 to_light = lamp.position - surface.position;
        float distance_squared = max(dot(to_light, to_light), 1e-4);
        float inverse_distance = inversesqrt(distance_squared);
        to_light *= inverse_distance;
        vec3 illuminance =
            lamp.intensity * (lamp_falloff(lamp, distance_squared) * lamp_mask(lamp, -to_light, pixel_width * inverse_distance));
        Lit own = Lit(illuminance * diffuse_share(surface, to_light), illuminance * highlight(surface, alpha, to_light));
        float is_baked = surface.is_lightmapped ? lamp.baked : 0.0;
        lit = Lit(lit.diffuse + own.diffuse * (1.0 - is_baked), lit.specular + own.specular * (1.0 - is_baked));
        baked = Lit(baked.diffuse + own.diffuse * is_baked, baked.specular + own.specular * is_baked);
    }
    if (surface.is_lightmapped) {
        // A baked lamp's highlight is live, but dimmed as far as the bake found it shadowed.
        lit.diffuse += surface.baked_irradiance;
        lit.specular += baked.specular * saturate(max_channel(surface.baked_irradiance) / max(max_channel(baked.diffuse), 1e-9));
    }
    lit.diffuse /= PI;

    if (HAS(FEATURE_SKY)) {
        vec3 mirrored = reflect(-surface.to_eye, surface.normal);
        float blur = max(surface.roughness, fade_out(-0.5, 0.0, mirrored.y));
        lit.diffuse += ambient_light(surface.normal) * surface.occlusion;
        lit.specular += mix(sky_radiance(mirrored), ambient_light(mirrored), blur * blur) * mirror_share(surface) * surface.occlusion;
    }
    return lit;
}

#endif
