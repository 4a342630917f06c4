// Shades spray, foam, smoke and flame.
#ifndef MIST_GLSL
#define MIST_GLSL

#include "finish.glsl"
#include "lighting.glsl"
#include "scene_copy.glsl"

// Premultiplied. It fades in front of whatever lies behind it. `size` is its radius or half-width.
vec4 shade_mist(vec3 position, vec4 color, float wrap, Finish finish, float size) {
    float clearance = scene_depth(gl_FragCoord.xy * frame.pixel_size) - dot(position - frame.eye, frame.forward);
    float opacity = color.a * saturate(clearance / max(finish.softness < 0.0 ? size : finish.softness, 1e-5));
    if (opacity <= 0.0) {
        return vec4(0.0);
    }

    vec3 light = vec3(finish.glow * frame.exposure);
    if (finish.glow == 0.0) {
        Surface surface = surface_at(position, vec3(0.0, 1.0, 0.0));
        surface.wrap = wrap;
        surface.is_level = true;
        light = light_surface(surface).diffuse;
    }
    // What hides nothing leaves the haze in front of it in the picture, and must not add it again.
    float eye_distance = distance(position, frame.eye);
    vec3 haze = through_haze(vec3(0.0), (frame.eye - position) / eye_distance, eye_distance) * finish.cover;
    vec3 radiance = color.rgb * light * (HAS(FEATURE_SKY) ? 1.0 - haze_over(eye_distance) : 1.0) + haze;
    return vec4(min(radiance, MAX_RADIANCE), finish.cover) * opacity;
}

#endif
