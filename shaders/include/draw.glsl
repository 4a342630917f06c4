// What differs from one draw of a model to the next.
#ifndef DRAW_GLSL
#define DRAW_GLSL

layout(push_constant) uniform DrawConstants {
    vec4 color;
    vec3 emissive;
    float roughness;
    float metallic;
    float normal_scale;
    float alpha_cutoff;
    uint first_uv_map;
    float shadow_factor;  // a skin's shadow gradient
    float gradient_start;
    float gradient_end;
    uint cascade;  // in the shadow pass
    float lightmap_ceiling;  // lux
    float baked_suns;  // 1 if the lightmap holds the directional lights
    float translucency;
    float occlusion_scale;
} draw;

#endif
