#version 450
// The sea: wavelets, the ground seen through it, what it mirrors, and foam.

#include "lighting.glsl"
#include "scene_copy.glsl"
#include "sea_chop.glsl"
#include "sea_foam.glsl"

// From the `copy` pass: the scene upside down, premultiplied, and the streaks of lamps that are out of range.
layout(binding = SLOT_COLOR + 2) uniform sampler2D mirror_map;
layout(binding = SLOT_COLOR + 3) uniform sampler2D streak_map;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec4 in_swell;
layout(location = 2) in vec3 in_dry_box;

layout(location = 0) out vec4 out_color;

// Heaped foam catches a low light that a flat sheet would miss, which an albedo over 1 stands in for.
const vec3 FOAM_COLOR = vec3(1.2);

// Sunlit sand lights shallow water from below as well, in these proportions.
const vec3 SHALLOW_GLOW = vec3(1.2, 2.6, 1.8);

// Where to read the ground. With several samples a pixel, the copy of an edge pixel may hold what stands in front.
vec2 clear_view(vec2 uv, float own_depth) {
    if (HAS(FEATURE_FINE)) {
        vec2 centre = uv;
        for (int tap = 0; tap < 4 && scene_depth(uv) < 0.98 * own_depth; tap++) {
            uv = centre + quad_corner(tap) * frame.pixel_size;
        }
    }
    return uv;
}

// `tilt` is how far the water leans to the right and toward the eye.
vec4 mirrored_scene(vec2 uv, vec2 tilt, float eye_height) {
    // A true mirror this rough would scatter the picture to nothing, so the waves move it by only a part of their angle.
    vec2 shift = tilt * vec2(0.35 * eye_height + 0.01, 0.35 * min(eye_height, 0.3) + 0.012) / frame.half_extent;
    vec4 scene = textureLod(mirror_map, uv + shift, 0.0);
    if (HAS(FEATURE_FINE)) {
        scene = 0.5 * (scene + textureLod(mirror_map, uv + vec2(0.8, 1.7) * shift, 0.0));
    }
    // Faces that lean toward the eye look over it, at the sky.
    return scene * (0.9 - 0.6 * smoothstep(0.0, 0.22, tilt.y));
}

// The map has the streaks of an even sea. Waves bend them, and gather their light on the faces that catch it.
vec3 lamp_streaks(vec2 uv, vec2 tilt, float eye_height, float variance) {
    vec3 even = textureLod(streak_map, uv + vec2(-0.7 * tilt.x * eye_height / frame.half_extent.x, 0.0), 0.0).rgb;
    float gain = sqrt((square(in_swell.w) + CALM_VARIANCE) / variance);
    return even * (gain * exp(-0.5 * square(tilt.y + 0.25 * eye_height) / variance));
}

// Light spreads through the water from beside a shadow, which is therefore faint.
vec3 sunlight_in_shade(Surface surface) {
    Sunlight sun = frame.directional[0];
    return sun.color * (sun.illuminance * max(sun.shading_direction.y, 0.0) * (1.0 - surface.sun_shadow) * (0.6 / PI));
}

void main() {
    float eye_distance = distance(in_position, frame.eye);
    vec3 to_eye = (frame.eye - in_position) / eye_distance;
    float eye_height = abs(to_eye.y), crest = in_position.y * frame.sea_crest_scale;
    // Between a pixel's width on the water and its far greater length, since waves stand up from it.
    float footprint = frame.distance_fade * eye_distance * frame.pixel_angle * pow(max(eye_height, 1e-3), -0.58);
    Chop chop = chop_at(in_position.xz, footprint);
    vec2 slope = in_swell.xy + chop.slope * in_swell.w;
    float variance = CALM_VARIANCE + max(in_swell.z, 0.0) + chop.lost_variance * square(in_swell.w);

    // Light comes back from a little way down, so ripples bend the edges of shadows and of lamps' sectors.
    Surface surface = surface_at(in_position + vec3(chop.coarse_slope * (0.1 * sea_scatter()), 0.0).xzy, vec3(0.0, 1.0, 0.0));
    surface.to_eye = to_eye;
    surface.eye_distance = eye_distance;
    surface.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    surface.roughness = sqrt(sqrt(2.0 * variance));
    surface.reflectance = vec3(WATER_REFLECTANCE);
    surface.is_level = true;
    surface.occlusion = vec3(0.0);
    Lit direct = light_surface(surface);

    // From low down, the faces that lean toward the eye hide the others, so the far sea is darker than the horizon.
    vec2 toward = to_eye.xz * inversesqrt(max(dot(to_eye.xz, to_eye.xz), 0.04));
    vec2 tilt = -vec2(slope.x * toward.y - slope.y * toward.x, dot(slope, toward));
    float facing = eye_height + tilt.y, lean = 0.5 * (sqrt(facing * facing + 5.0 * variance) - facing);
    surface.normal = normalize(vec3(toward * lean - slope, 1.0).xzy);
    surface.roughness *= 0.5;
    surface.occlusion = vec3(1.0);
    Lit sky = light_from_all_around(surface);
    vec3 mirror = mirror_share(surface), light = direct.diffuse + sky.diffuse;

    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    float own_depth = dot(in_position - frame.eye, frame.forward);
    vec2 ground_uv = clear_view(uv, own_depth);
    float path = max(scene_depth(ground_uv) / own_depth - 1.0, 0.0) * eye_distance;
    float water_depth = max_channel(abs(in_dry_box)) < 1.0 ? 0.0 : path * eye_height;
    vec2 bent_uv = ground_uv + tilt * (min(water_depth, 0.8) * 0.45 / own_depth);
    vec3 ground = scene_color(scene_depth(bent_uv) > own_depth ? bent_uv : ground_uv);
    Foam foam = foam_at(in_position.xz, footprint, water_depth, flatness(to_eye * -(eye_distance + path)), crest, chop.coarse_slope);

    // Refraction turns a grazing ray steeply down, which shortens its way through the water.
    vec3 clarity = exp(-frame.sea_absorption * (water_depth + min(path, 1.4 * water_depth)));
    vec3 glow = 1.0 + SHALLOW_GLOW * exp(-0.4 * water_depth) + 0.12 * crest + 0.9 * tilt.y;
    vec3 scattered = (direct.diffuse + sunlight_in_shade(surface)) * ripple_focus(chop) + sky.diffuse;
    vec3 below = mix(frame.sea_color * max(glow, 0.0) * scattered, ground * foam.caustic, clarity);

    vec4 scene = mirrored_scene(uv, tilt, eye_height);
    vec3 above = scene.rgb * mirror + sky.specular * (1.0 - scene.a) + direct.specular * (1.0 - 0.5 * scene.a)
        + lamp_streaks(uv, tilt, eye_height, variance);
    vec3 radiance = mix(below * (1.0 - mirror) + above, FOAM_COLOR * light, foam.cover);
    radiance = through_haze(radiance, to_eye, eye_distance);
    out_color = vec4(min(mix(ground, radiance, saturate(water_depth / 0.012)), MAX_RADIANCE), 1.0);
}
