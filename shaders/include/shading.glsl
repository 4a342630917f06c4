// Shades a model, for the lightmapped, dynamic and translucent passes.
#ifndef SHADING_GLSL
#define SHADING_GLSL

#include "debug_views.glsl"
#include "lighting.glsl"
#include "normals.glsl"
#include "rim.glsl"
#include "terrain.glsl"

// With no occlusion data a surface counts as half hidden, so that it is not brighter than baked neighbours.
const float UNKNOWN_OCCLUSION = 0.5;

// The baked occlusion of a model that has no lightmap.
const float UNKNOWN = -1.0;

layout(location = 6) in vec4 in_probe_even;
layout(location = 7) in vec3 in_probe_odd;

Baked probed_light() {
    if (!HAS(FEATURE_PROBES)) {
        return NOT_BAKED;
    }
    return Baked(max(in_probe_even.rgb + in_probe_odd * facing_sign(), 0.0), in_probe_even.a, false, 0.0);
}

// `screen` is what shadow discs leave in its colour, and what screen-space occlusion leaves in its alpha.
vec3 occlusion(vec4 screen, float baked) {
    // All have seen the same creases, so only the darkest counts.
    float openness = baked == UNKNOWN ? screen.a : min(baked, screen.a);
    if (HAS(FEATURE_TEXTURES << OCCLUSION)) {
        return screen.rgb * min(texture(occlusion_texture, uv_of(OCCLUSION)).r * draw.occlusion_scale, openness);
    }
    bool is_open = HAS(FEATURE_TERRAIN) && HAS(FEATURE_DISCS);
    return screen.rgb * openness * (is_open || baked != UNKNOWN ? 1.0 : UNKNOWN_OCCLUSION);
}

// Near-white ground would burn out. Whiteness is judged on a level four texels wide, so the pattern gains contrast.
vec3 terrain_color(vec3 color) {
    vec3 blurred = untextured_color().rgb;
    if (HAS(FEATURE_TEXTURES << COLOR)) {
        blurred *= textureLod(color_texture, uv_of(COLOR), textureQueryLevels(color_texture) - 3.0).rgb;
    }
    // In HSV, V(1 - S) is the least channel.
    float whiteness = saturate(min(blurred.r, min(blurred.g, blurred.b)));
    return mix(color, 0.75 * color * color, square(square(whiteness)));
}

// Radiance and opacity. `lightmap_texel` is where the pixel lies in its lightmap.
vec4 shade_model(vec4 screen_occlusion, Baked baked, float baked_occlusion, vec2 lightmap_texel) {
    vec4 color = material_color();
    if (PAINT == PAINT_REGIONS) {
        return vec4(character_light(in_position).rim_color * (0.35 + 0.15 * vertex_normal().y), color.a);
    }
    if (HAS(FEATURE_UNLIT)) {
        return color;
    }

    Surface surface = surface_at(in_position, vertex_normal());
    // Terrain shines by Fresnel alone.
    vec4 metal_roughness = HAS(FEATURE_TERRAIN) ? vec4(1.0, 1.0, 0.0, 1.0) : texel_or(metal_roughness_texture, METAL_ROUGHNESS, vec4(1.0));
    float metallic = draw.metallic * metal_roughness.b;
    surface.normal = material_normal();
    surface.roughness = draw.roughness * metal_roughness.g;
    if (HAS(FEATURE_TERRAIN)) {
        color.rgb = terrain_color(color.rgb) * weather_terrain(surface, vertex_normal());
    }
    if (HAS(FEATURE_TRANSLUCENT)) {
        surface.wrap = draw.translucency;
        surface.sun_shadow = mix(surface.sun_shadow, 1.0, draw.translucency);
        surface.lamp_shadow = mix(surface.lamp_shadow, 1.0, draw.translucency);
    }
    surface.reflectance = mix(surface.reflectance, color.rgb, metallic);
    surface.occlusion = occlusion(screen_occlusion, baked_occlusion);
    surface.baked = baked;
    if (PAINT != 0 && PAINT != PAINT_AMBIENT) {
        return vec4(debug_color(surface, lightmap_texel), color.a);
    }

    vec3 radiance = draw.emissive * texel_or(emissive_texture, EMISSIVE, vec4(1.0)).rgb;
    if (HAS(FEATURE_CHARACTER)) {
        CharacterLight light = character_light(in_position);
        surface.sun_color = light.sun_color;
        // The rim pass finds only what wrote depth, so a see-through character takes its rim here.
        if (HAS(FEATURE_RIM)) {
            radiance += rim_light(light, color.rgb, surface.normal, surface.sun_shadow, in_height);
        }
    }
    Lit lit = light_surface(surface);
    radiance += color.rgb * (1.0 - metallic) * lit.diffuse + lit.specular;
    return vec4(min(through_haze(radiance, surface.to_eye, surface.eye_distance), MAX_RADIANCE), color.a);
}

#endif
