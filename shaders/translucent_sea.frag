#version 450
// The sea: wavelets, the ground seen through it, what it mirrors, and foam where it is shallow.

#include "lighting.glsl"
#include "noise.glsl"
#include "scene_copy.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_slope;

layout(location = 0) out vec4 out_color;

const float WATER_REFLECTANCE = 0.02;
const vec3 FOAM_COLOR = vec3(0.8);
const int MIRROR_STEPS = 5;

struct Chop {
    vec2 slope;
    float lost_variance;  // of the slopes too fine for this pixel
    float foam;
};

// One drifting layer of wavelets, repeating every `size` metres. Drifts are whole repeats in an hour.
void add_wavelets(inout Chop chop, float size, vec2 turn, vec2 repeats_an_hour, float footprint) {
    mat2 rotation = mat2(turn.x, turn.y, -turn.y, turn.x);
    float level = log2(footprint * NOISE_SIDE / size);
    vec3 texel = textureLod(noise_map, rotation * in_position.xz / size + repeats_an_hour * (frame.time / 3600.0), level).rgb;
    chop.slope += (texel.rg * 2.0 - 1.0) * rotation * (2.0 * frame.sea_chop);
    chop.lost_variance += 0.4 * square(frame.sea_chop) * smoothstep(0.0, 5.0, level);
    chop.foam = texel.b;
}

// What the scene puts in the way of a mirrored ray, and how sure that is.
vec4 mirrored_scene(vec3 direction, float eye_distance) {
    vec4 start = frame.clip_from_world * vec4(in_position, 1.0), along = frame.clip_from_world * vec4(direction, 0.0);
    float reach = 0.02 * eye_distance + 0.3, found = 0.0;
    vec2 hit = vec2(0.0);
    for (int step = 0; step < MIRROR_STEPS; step++) {
        vec4 point = start + along * reach;
        vec2 uv = point.xy / max(point.w, frame.near) * 0.5 + 0.5;
        float behind = point.w - scene_depth(uv);
        bool is_hit = found == 0.0 && behind > 0.0 && behind < 0.7 * reach && uv.y > 0.0;
        hit = is_hit ? uv : hit;
        found = is_hit ? 1.0 : found;
        reach *= 2.6;
    }
    // What is brighter than white is a lamp, which has its highlight already.
    vec3 color = scene_color(hit);
    return vec4(color, found * step(max_channel(color), 1.0));
}

void main() {
    Surface surface = surface_at(in_position, vec3(0.0, 1.0, 0.0));
    // Between a pixel's width on the water and its far greater length.
    float footprint = surface.eye_distance * frame.pixel_angle * inversesqrt(max(abs(surface.to_eye.y), 0.01));
    Chop chop = Chop(in_slope, 0.0, 0.0);
    add_wavelets(chop, 47.0, vec2(0.96, 0.28), vec2(9.0, 70.0), footprint);
    add_wavelets(chop, 13.7, vec2(0.8, -0.6), vec2(-60.0, 150.0), footprint);
    add_wavelets(chop, 4.3, vec2(0.6, 0.8), vec2(190.0, -130.0), footprint);
    // From low down, the faces that lean toward the eye hide the others.
    vec2 lean = surface.to_eye.xz * sqrt(chop.lost_variance) * fade_out(0.0, 0.3, surface.to_eye.y) * 0.6;
    surface.normal = normalize(vec3(lean - chop.slope, 1.0).xzy);
    surface.roughness = sqrt(sqrt(0.0012 + chop.lost_variance));
    surface.reflectance = vec3(WATER_REFLECTANCE);
    surface.is_level = true;
    Lit lit = light_surface(surface);

    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    float own_depth = dot(in_position - frame.eye, frame.forward);
    float path = max(scene_depth(uv) / own_depth - 1.0, 0.0) * surface.eye_distance;
    float water_depth = path * abs(surface.to_eye.y);
    vec2 bent_uv = uv + chop.slope * (min(water_depth, 1.0) * 0.25 / own_depth);
    vec3 ground = scene_color(scene_depth(bent_uv) > own_depth ? bent_uv : uv);
    // Refraction turns a grazing ray steeply down, which shortens its way through the water.
    vec3 clarity = exp(-frame.sea_absorption * (water_depth + min(path, 1.5 * water_depth)));
    vec3 below = mix(frame.sea_color * lit.diffuse, ground, clarity);

    vec3 mirror = mirror_share(surface), mirrored = reflect(-surface.to_eye, normalize(surface.normal + vec3(0.0, 1.0, 0.0)));
    vec4 scene = mirrored_scene(vec3(mirrored.x, abs(mirrored.y), mirrored.z), surface.eye_distance);
    vec3 above = mix(lit.specular, scene.rgb * mirror + max(lit.specular - 2.0 * ambient_light_from_above() * mirror, 0.0), 0.85 * scene.a);
    vec3 radiance = below * (1.0 - mirror) + above;

    float surge = 0.5 + 0.5 * sin(water_depth * 17.0 + frame.time * (2.0 * PI / 5.0) + 3.0 * chop.foam);
    float foam = fade_out(0.0, 0.45, water_depth) * (0.45 + 0.55 * surge) * step(1e-6, frame.sea_chop);
    radiance = mix(radiance, FOAM_COLOR * lit.diffuse, 0.85 * smoothstep(0.0, 0.45, foam + chop.foam - 1.0 + 0.2 * foam));
    radiance = through_haze(radiance, surface.to_eye, surface.eye_distance);
    out_color = vec4(min(mix(ground, radiance, saturate(water_depth / 0.02)), MAX_RADIANCE), 1.0);
}
