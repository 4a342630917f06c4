// What the atmosphere and sky passes are told besides the frame's uniforms.
#ifndef SKY_CONSTANTS_GLSL
#define SKY_CONSTANTS_GLSL

layout(push_constant) uniform SkyConstants {
    vec4 cloud_shifts;  // kilometres that the clouds have drifted since the earlier map, and since the later
    vec3 streak_head;  // of the shooting star
    float cloud_fade;  // from the earlier map to the later
    vec3 streak_tail;
    float streak_radiance;
    float texel_size;  // of the sky map
    float star_radiance;
    vec2 padding;
} sky;

#endif
