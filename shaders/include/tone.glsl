// What the post pass's shaders share, and the way from light to the screen's codes.
#ifndef TONE_GLSL
#define TONE_GLSL

layout(push_constant) uniform PostConstants {
    vec2 uv_per_pixel;  // in the image that is read, for each pixel that is written
    vec2 texel_size;  // of the image that is read
    vec2 bloom_uv_per_pixel;
    vec2 limits;  // of adaptation, in stops
    float bloom_share;
    float inverse_gamma;
} post;

// Colours up to here are shown as they are.
const float SHOULDER = 0.55;

// Each channel rolls off alone up to this, so that flame and sunset go toward yellow as on film.
// Past it all are scaled alike, so that a red lamp stays red.
const float OVERDRIVE = 1.9;

// This many whites over the overdrive take a colour half way to white.
const float BLEACH = 22.0;

// Additive light can pile up past the largest half float, which a GPU stores as infinity.
vec3 finite_light(vec3 texel) {
    return clamp(texel, 0.0, 65000.0);
}

vec3 tone_map(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, OVERDRIVE));
    color *= OVERDRIVE / peak;
    vec3 excess = max(color - SHOULDER, 0.0);
    vec3 shown = color - excess * excess / (excess + (1.0 - SHOULDER) * 1.2);
    return mix(shown, vec3(1.0), (peak - OVERDRIVE) / (peak - OVERDRIVE + BLEACH));
}

// Two roots stand in for the power, to a tenth of a code.
vec3 encode_srgb(vec3 linear) {
    vec3 root = sqrt(linear), curve = 0.833798 * root + 0.29806 * sqrt(root) - 0.055324 * linear - 0.076891;
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Just under one output code in all, so that black stays black. The eye sees least of the R2 lattice's error.
float dither(vec2 pixel) {
    return (fract(dot(pixel, vec2(0.754877666, 0.569840291))) - 0.5) * (0.96 / 255.0);
}

#endif
