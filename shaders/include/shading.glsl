// Shades a model, for the lightmapped, dynamic and translucent passes.
#ifndef SHADING_GLSL
#define SHADING_GLSL

#include "lighting.glsl"
#include "normals.glsl"
#include "rim.glsl"

// With no occlusion data a surface counts as half hidden, so that it is not brighter than baked neighbours.
const float UNKNOWN_OCCLUSION = 0.5;

// Radiance and opacity. `ambient_share` is what shadow discs leave.
vec4 shade_model(vec3 ambient_share, bool is_lightmapped, vec3 baked_irradiance) {
    vec4 color = material_color();
    if (HAS(FEATURE_SHOWS_REGIONS)) {
        return vec4(character_light(in_position).rim_color * (0.35 + 0.15 * vertex_normal().y), color.a);
    }
    if (HAS(FEATURE_UNLIT)) {
        return color;
    }

    Surface surface = surface_at(in_position, vertex_normal());
    vec4 metal_roughness = texel_or(metal_roughness_texture, METAL_ROUGHNESS, vec4(1.0));
    float metallic = draw.metallic * metal_roughness.b;
    surface.normal = material_normal();
    surface.roughness = draw.roughness * metal_roughness.g;
    if (HAS(FEATURE_TERRAIN)) {
        float wetness = fade_out(frame.wet_height - 0.16, frame.wet_height, in_position.y);
        color.rgb *= 1.0 - 0.55 * wetness;
        surface.roughness = mix(surface.roughness, 0.3, wetness);
        surface.normal = normalize(mix(surface.normal, vertex_normal(), 0.8 * wetness));
    }
    surface.reflectance = mix(surface.reflectance, color.rgb, metallic);
    surface.occlusion = ambient_share * texel_or(occlusion_texture, OCCLUSION, vec4(HAS(FEATURE_TERRAIN) ? 1.0 : UNKNOWN_OCCLUSION)).r;
    surface.is_lightmapped = is_lightmapped;
    surface.baked_irradiance = baked_irradiance;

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
