// The rim light on a character. It is the same from every viewpoint.
#ifndef RIM_GLSL
#define RIM_GLSL

#include "material.glsl"
#include "regions.glsl"

// `shadow` is the sun's, and `height` runs from 0 at the sole to 1 at the crown in the bind pose.
vec3 rim_light(CharacterLight light, vec3 color, vec3 normal, float shadow, float height) {
    // A black rim colour gives no rim, however much of the sun's colour is asked for.
    vec3 tint = mix(light.rim_color, light.sun_color * saturate(max_channel(light.rim_color) * 100.0), frame.rim_blend_weights.x);
    // The floor keeps near-black texels quiet.
    vec3 bright_albedo = color / max(max_channel(color), 0.02);
    float contrast = min(frame.rim_contrast, 0.99999);
    float facing = saturate((dot(normal, frame.rim_direction) - contrast / 2.0) / (1.0 - contrast));
    float on_head = smoothstep(draw.gradient_start, max(draw.gradient_end, draw.gradient_start + 1e-5), height);
    float unshadowed = mix(1.0, shadow + on_head * (1.0 - shadow) * (1.0 - draw.shadow_factor), frame.rim_blend_weights.y);
    return tint * bright_albedo * facing * unshadowed * smoothstep(0.4, 0.6, height);
}

#endif
