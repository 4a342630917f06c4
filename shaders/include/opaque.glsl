// Shades an opaque model, for the lightmapped and dynamic passes.
#ifndef OPAQUE_GLSL
#define OPAQUE_GLSL

#include "lighting.glsl"
#include "material.glsl"

layout(binding = SLOT_OCCLUSION) uniform sampler2D occlusion_map;

// With no occlusion data a surface counts as half hidden, so that it is not brighter than baked neighbours.
const float UNKNOWN_OCCLUSION = 0.5;

vec4 shade_opaque(bool is_lightmapped, vec3 baked_irradiance) {
    vec3 color = material_color();
    Surface surface = surface_at(in_position, material_normal());
    surface.roughness = material.roughness;
    if (IS_TERRAIN) {
        float wetness = fade_out(frame.wet_height - 0.16, frame.wet_height, in_position.y);
        color *= 1.0 - 0.55 * wetness;
        surface.roughness = mix(surface.roughness, 0.3, wetness);
        surface.normal = normalize(mix(surface.normal, normalize(in_normal), 0.8 * wetness));
    }
    surface.reflectance = mix(surface.reflectance, color, material.metallic);
    surface.occlusion = textureLod(occlusion_map, gl_FragCoord.xy * frame.pixel_size, 0.0).rgb * (IS_TERRAIN ? 1.0 : UNKNOWN_OCCLUSION);
    surface.is_lightmapped = is_lightmapped;
    surface.baked_irradiance = baked_irradiance;

    Lit lit = light_surface(surface);
    vec3 radiance = color * (1.0 - material.metallic) * lit.diffuse + lit.specular + material.emissive;
    return vec4(min(through_haze(radiance, surface.to_eye, surface.eye_distance), MAX_RADIANCE), 1.0);
}

#endif
