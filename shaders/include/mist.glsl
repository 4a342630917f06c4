// Shades spray, foam and smoke.
#ifndef MIST_GLSL
#define MIST_GLSL

#include "lighting.glsl"
#include "scene_copy.glsl"

// Premultiplied. It fades over the last `softness` metres in front of whatever lies behind it.
vec4 shade_mist(vec3 position, vec4 color, float wrap, float softness) {
    Surface surface = surface_at(position, vec3(0.0, 1.0, 0.0));
    surface.wrap = wrap;
    vec3 radiance = through_haze(color.rgb * light_surface(surface).diffuse, surface.to_eye, surface.eye_distance);
    float clearance = scene_depth(gl_FragCoord.xy * frame.pixel_size) - dot(position - frame.eye, frame.forward);
    return vec4(min(radiance, MAX_RADIANCE), 1.0) * (color.a * saturate(clearance / softness));
}

#endif
