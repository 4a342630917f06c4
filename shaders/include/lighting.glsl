// The one lighting function. Every lit surface calls it, which is why a sector's edge is the same on all.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL
#extension GL_KHR_shader_subgroup_ballot : require

#include "environment.glsl"
#include "lights.glsl"
#include "sea_glitter.glsl"
#include "shadows.glsl"
#include "sky.glsl"

// First the number of directional lights; then where each cluster's list starts, and the last one's end; then the
// lists of lamps. That number is no uniform, since Mesa's software driver compiles again when such a loop bound changes.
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
    float lamp_shadow;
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
        frame.directional[0].color, sun_shadow(position, normal), lamp_shadow(position, normal), NOT_BAKED, false);
}

// Schlick's weight of the grazing reflection.
float grazing(float cosine) {
    float rest = 1.0 - saturate(cosine);
    return square(rest * rest) * rest;
}

// Light comes back out of water from its depths, so the waves hardly shade it.
float diffuse_cosine(Surface surface, vec3 to_light, float n_dot_l) {
    return surface.is_level ? mix(to_light.y, n_dot_l, 0.3) : n_dot_l;
}

float diffuse_share(Surface surface, float n_dot_l) {
    return surface.wrap > 0.0 ? mix(max(n_dot_l, 0.0), 0.6, surface.wrap) : max(n_dot_l, 0.0);
}

// The terms of a highlight that are the same for every light.
struct Lobe {
    float n_dot_v;
    float alpha_squared;
    vec2 shadowing;  // its slope along n·l, and its start
};

Lobe lobe_of(Surface surface, float alpha) {
    float n_dot_v = dot(surface.normal, surface.to_eye), seen = max(n_dot_v, 1e-3);
    return Lobe(n_dot_v, alpha * alpha, vec2(mix(2.0 * seen, 1.0, alpha), seen * alpha) * (2.0 * PI / (alpha * alpha)));
}

// GGX with Hammon's approximation of Smith's visibility, times the cosine. The halfway vector is never formed.
// Water has its own, which also takes the light's `size`, as its radius in radians.
vec3 highlight(Surface surface, Lobe lobe, vec3 to_light, float n_dot_l, float size) {
    if (surface.is_level) {
        return vec3(glitter(surface.normal, lobe.alpha_squared, surface.to_eye, to_light, size));
    }
    float l_dot_h_squared = clamp(0.5 + 0.5 * dot(to_light, surface.to_eye), 1e-8, 1.0);
    float n_dot_h_squared = min(square(n_dot_l + lobe.n_dot_v) / (4.0 * l_dot_h_squared), 1.0);
    float peak = n_dot_h_squared * (lobe.alpha_squared - 1.0) + 1.0, cosine = max(n_dot_l, 0.0);
    float strength = cosine * (1.0 - surface.wrap) / (peak * peak * (cosine * lobe.shadowing.x + lobe.shadowing.y));
    float edge = grazing(sqrt(l_dot_h_squared)) * strength;
    return surface.reflectance * (strength - edge) + edge;
}

// The share of its surroundings that a surface mirrors.
vec3 mirror_share(Surface surface) {
    // Rough surfaces gain less toward grazing: a dielectric ends at 1 - roughness.
    float gain = saturate(1.0 - surface.roughness / (1.0 - DIELECTRIC_REFLECTANCE.x)) * grazing(dot(surface.normal, surface.to_eye));
    return mix(surface.reflectance, vec3(1.0), gain) * (1.0 - surface.wrap);
}

// Where in `cluster_data` the start of its list is.
uint cluster_of(vec3 position) {
    float depth = max(dot(position - frame.eye, frame.forward), frame.near);
    float slice = sqrt(depth) * frame.slice_from_root_depth.x + frame.slice_from_root_depth.y;
    // Clamped on every axis, because helper pixels lie past the picture's edge.
    uvec3 cell = min(uvec3(gl_FragCoord.xy * frame.clusters_per_pixel, clamp(slice, 0.0, CLUSTERS_Z)), uvec3(CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z) - 1);
    return (cell.z * CLUSTERS_Y + cell.y) * CLUSTERS_X + cell.x + 1;
}

Lit light_from_all_around(Surface surface) {
    if (!HAS(FEATURE_AMBIENT)) {
        return Lit(vec3(0.0), vec3(0.0));
    }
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

// The direct light so far.
struct Sum {
    Lit live;
    Lit baked;  // what the lights that a bake holds would give if they were live
};

void add_light(inout Sum sum, Surface surface, Lit light, float live_share, float baked_share) {
    if (surface.baked.lamps > 0.0) {
        sum.baked = Lit(sum.baked.diffuse + light.diffuse * baked_share, sum.baked.specular + light.specular * baked_share);
        light = Lit(light.diffuse * live_share, light.specular * live_share);
    }
    sum.live = Lit(sum.live.diffuse + light.diffuse, sum.live.specular + light.specular);
}

void add_directional(inout Sum sum, Surface surface, float alpha, uint index, vec3 color) {
    Sunlight light = frame.directional[index];
    Lobe lobe = lobe_of(surface, min(alpha + 0.5 * light.disc_radius, 1.0));
    vec3 illuminance = light.illuminance * color;
    float cosine = diffuse_cosine(surface, light.shading_direction, dot(surface.normal, light.shading_direction));
    Lit own = Lit(illuminance * diffuse_share(surface, cosine),
        illuminance * highlight(surface, lobe, light.direction, dot(surface.normal, light.direction), light.disc_radius));
    // A disc that has set is not mirrored, even in a slope that faces it.
    own.specular *= light.disc_radius > 0.0 ? saturate(1.0 + 36.0 * light.direction.y) : 1.0;
    add_light(sum, surface, own, 1.0 - surface.baked.suns, surface.baked.suns);
}

// Fields are read where they are needed, since most lamps need few of them.
void add_lamp(inout Sum sum, Surface surface, Lobe lobe, uint index) {
    vec3 to_light = lamps[index].position - surface.position;
    float distance_squared = dot(to_light, to_light) + 1e-5, n_dot_l = dot(surface.normal, to_light);
    // Water that leans away still holds finer waves that face the lamp, and a hard cut there would flicker.
    bool is_facing = surface.wrap > 0.0 || surface.is_level ? true : n_dot_l > 0.0;
    if (distance_squared * lamps[index].inverse_range_squared >= 1.0 || !is_facing) {
        return;
    }
    float inverse_distance = inversesqrt(distance_squared);
    to_light *= inverse_distance;
    n_dot_l *= inverse_distance;
    vec3 illuminance = lamp_illuminance(lamps[index], distance_squared);
    if (lamps[index].is_masked != 0) {
        // Rough water and its foam scatter light sideways, which softens a sector's edge.
        float blur = surface.eye_distance * frame.pixel_angle + (surface.is_level ? sea_scatter() : 0.0);
        illuminance *= lamp_mask(lamps[index], -to_light, blur * inverse_distance);
        illuminance *= index == frame.shadow_lamp ? surface.lamp_shadow : 1.0;
    }
    // A stylised lamp has no cosine, but for the last few degrees, where a curved model would show a hard line.
    float cosine = diffuse_cosine(surface, to_light, n_dot_l);
    float facing = diffuse_share(surface, is_stylised(lamps[index]) ? min(cosine * 8.0, 1.0) : cosine);
    Lit own = Lit(illuminance * facing, illuminance * highlight(surface, lobe, to_light, n_dot_l, frame.pixel_angle));
    float baked_share = surface.baked.lamps * max(lamps[index].baked, 0.0);
    add_light(sum, surface, own, 1.0 - (surface.baked.is_lightmap ? abs(lamps[index].baked) : baked_share), baked_share);
}

// Pixels that are shaded together take one cluster at a time, so that each lamp is read once for all of them.
// All leave the loop together, so that helper pixels, which a device may leave out of ballots, cannot hold it up.
void add_lamps(inout Sum sum, Surface surface, Lobe lobe) {
    uint cluster = cluster_of(surface.position);
    bool waits = true;
    do {
        if (waits) {
            uint taken = subgroupBroadcastFirst(cluster);
            if (taken == cluster) {
                for (uint entry = cluster_data[taken], end = cluster_data[taken + 1]; entry < end; entry++) {
                    add_lamp(sum, surface, lobe, cluster_data[entry]);
                }
                waits = false;
            }
        }
    } while (subgroupBallot(waits) != uvec4(0));
}

Lit light_surface(Surface surface) {
    if (PAINT == PAINT_AMBIENT) {
        return light_from_all_around(surface);
    }
    float alpha = max(square(surface.roughness), 0.004);
    Sum sum = Sum(Lit(vec3(0.0), vec3(0.0)), Lit(vec3(0.0), vec3(0.0)));
    add_directional(sum, surface, alpha, 0, surface.sun_color * surface.sun_shadow);
    for (uint index = 1; index < cluster_data[0]; index++) {
        add_directional(sum, surface, alpha, index, frame.directional[index].color);
    }
    if (HAS(FEATURE_LAMPS)) {
        add_lamps(sum, surface, lobe_of(surface, alpha));
    }

    Lit lit = sum.live;
    if (surface.baked.lamps > 0.0) {
        // A baked light's highlight is live, but dimmed as far as the bake found it shadowed.
        lit.diffuse += surface.baked.irradiance;
        lit.specular += sum.baked.specular * saturate(max_channel(surface.baked.irradiance) / max(max_channel(sum.baked.diffuse), 1e-9));
    }
    Lit ambient = light_from_all_around(surface);
    return Lit(lit.diffuse / PI + ambient.diffuse, lit.specular + ambient.specular);
}

#endif
