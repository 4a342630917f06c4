// Foam on crests, in the surf, and wherever the sea is thin.
#ifndef SEA_FOAM_GLSL
#define SEA_FOAM_GLSL

#include "frame.glsl"

// Lace in red; the net of light that ripples cast in green; broad patches in blue.
layout(binding = SLOT_COLOR + 1) uniform sampler2D foam_map;

const float FOAM_TILE = 6.5;  // metres

// Crests break in more chop than this.
const float WHITECAP_CHOP = 0.16, WHITECAP_GAIN = 6.0;

struct Foam {
    float cover;
    float caustic;  // multiplies the light on the sea bed
};

// From 0 where the eye looks through the sea at a pile or a hull to 1 where it looks at a bed, as surf needs.
// `submerged` is that point, from the eye.
float flatness(vec3 submerged) {
    vec3 normal = cross(dFdx(submerged), dFdy(submerged));
    // No surface falls by much more than a pixel's width from one pixel to the next, but an outline does.
    float is_joined = fade_out(2.0, 4.0, fwidth(submerged.y) / (length(submerged) * frame.pixel_angle));
    return is_joined * smoothstep(0.5, 0.8, square(normal.y) / max(dot(normal, normal), 1e-30));
}

// `crest` runs from about -1 in a trough to 1 on a crest. `slope` is the chop's, which stirs the pattern.
Foam foam_at(vec2 point, float footprint, float water_depth, float flatness, float crest, vec2 slope) {
    // The foam is carried to and fro as each wave passes.
    vec2 carried = point + frame.sea_wind * (0.45 * crest) + 0.05 * slope;
    float level = log2(max(footprint, 1e-6) * (textureSize(foam_map, 0).x / FOAM_TILE));
    vec3 texel = textureLod(foam_map, carried / FOAM_TILE, level).rgb;
    if (HAS(FEATURE_FINE)) {
        // Smaller bubbles eat into the lace.
        texel.r += 0.3 * (textureLod(foam_map, carried.yx * (4.3 / FOAM_TILE), level + log2(4.3)).r - 0.6);
    }

    float edge = fade_out(0.015, mix(0.035, 0.03 + 0.05 * texel.b, flatness), water_depth);
    float wash = fade_out(0.0, 0.4, water_depth) * (0.12 + 0.32 * texel.b);
    float surf = fade_out(0.3, 0.95, water_depth) * smoothstep(0.1, 0.9, crest) * (0.35 + 0.65 * texel.b);
    float whitecap = saturate(WHITECAP_GAIN * (frame.sea_chop - WHITECAP_CHOP)) * smoothstep(1.25, 2.0, crest + 0.8 * (texel.b - 0.5) + 0.1 * dot(slope, frame.sea_wind));
    float amount = saturate(max(edge * (0.3 + 0.6 * flatness), max((wash + 0.62 * surf) * flatness, whitecap))) * saturate(frame.sea_chop * 50.0);

    // From afar the lace blurs to its mean, and the cover must still be the amount.
    float blur = mix(0.22, 1.0, saturate(0.22 * level));
    float cover = saturate((square(texel.r) - 1.0 + amount) / blur + 0.5) * saturate(4.0 * amount);
    return Foam(cover * (0.55 + 0.45 * amount), 1.0 + (texel.g - 0.25) * saturate(4.0 * water_depth) * saturate(10.0 * frame.sea_chop));
}

#endif
