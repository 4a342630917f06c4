// The wavelets on the swell. They come in bands, each about three times as long as the last, and a pixel takes
// the three finest that it can hold. So the sea is crisp at every distance, and nothing sparkles.
#ifndef SEA_CHOP_GLSL
#define SEA_CHOP_GLSL

#include "frame.glsl"

// One band's slopes, and the same a quarter of a period on.
layout(binding = SLOT_COLOR) uniform sampler2D wavelet_map;

const float FINEST_WAVELET = 0.15;  // metres
const float BAND_OCTAVES = 1.6;

// A band has gone when its wavelength spans this many pixels.
const float LEAST_PIXELS = 2.2;

// The most of the slopes' variance that is drawn. The rest keeps each glint wider than a pixel.
const float MOST_RESOLVED = 0.84;

struct Chop {
    vec2 slope;  // along X and Z, in units of the sea's chop
    vec2 coarse_slope;  // the same without the finest band
    float lost_variance;  // the share that is not drawn
};

// A sine of `turns`, near enough for ripples.
vec2 rough_sine(vec2 turns) {
    vec2 phase = fract(turns) * 2.0 - 1.0;
    return 4.0 * phase * (abs(phase) - 1.0);
}

// Slopes with a variance of 1, in the wind's axes. `warp` bends the band, in wavelengths, which hides its repeats.
vec2 wavelet_band(float band, vec2 point, vec2 warp) {
    // Longer waves are slower to rise and fall. Each band moves by whole tiles in the hour after which time wraps.
    float pace = exp2(-0.5 * BAND_OCTAVES * band);
    float tiles = round(230.0 * pace) * (frame.time / 3600.0);
    vec2 flip = vec2(1.0, 1.0 - 4.0 * fract(0.5 * band));
    vec2 uv = (point * (pace * pace / FINEST_WAVELET) + warp) * flip / WAVELETS_ACROSS + vec2(-tiles, 0.37 * band);
    vec4 slopes = (textureLod(wavelet_map, uv, 0.0) * 2.0 - 1.0) * WAVELET_RANGE;
    vec2 turn = rough_sine(2.0 * WAVELETS_ACROSS * tiles + vec2(0.25, 0.0));
    return (slopes.xy * turn.x + slopes.zw * turn.y) * flip;
}

// `footprint` is a pixel's size on the water, in metres.
Chop chop_at(vec2 position, float footprint) {
    float level = max(log2(max(footprint, 1e-6) * LEAST_PIXELS / FINEST_WAVELET) / BAND_OCTAVES + 1.0, 0.0);
    float first = floor(level), between = level - first;
    vec3 weights = vec3(1.0 - between * between, 1.0, first == 0.0 ? 1.0 : between * (2.0 - between));
    // The longest bands stand in for the swell that the mesh has lost, and die away toward the horizon.
    const vec3 RATIOS = exp2(BAND_OCTAVES * vec3(0.0, 1.0, 2.0));
    weights *= 0.66 / (1.0 + RATIOS * (exp2(BAND_OCTAVES * first) * FINEST_WAVELET / 22.0));
    weights *= inversesqrt(max(dot(weights, weights) / MOST_RESOLVED, 1.0));

    mat2 from_wind = mat2(frame.sea_wind, -frame.sea_wind.y, frame.sea_wind.x);
    vec2 point = position * from_wind;
    vec2 long_waves = weights.z * wavelet_band(first + 2.0, point, vec2(0.0));
    vec2 middling = weights.y * wavelet_band(first + 1.0, point, 0.3 * long_waves);
    vec2 short_waves = weights.x * wavelet_band(first, point, 0.3 * middling);
    vec2 coarse = from_wind * (long_waves + middling);
    return Chop(coarse + from_wind * short_waves, coarse, 1.0 - dot(weights, weights));
}

// Ripples gather light along their crests, where they are level, and take it from between. The mean is about 1.
float ripple_focus(Chop chop) {
    float lean = dot(chop.coarse_slope, frame.sea_wind);
    // A crest's line broadens and dims where it ends, and where it would be thinner than a pixel.
    float width = 0.09 + 0.8 * square(dot(chop.coarse_slope, vec2(-frame.sea_wind.y, frame.sea_wind.x))) + fwidth(lean);
    float line = width / (lean * lean + width * width);
    // Ripples that are too small to draw would all seem level.
    float drawn = saturate(1.0 - chop.lost_variance) / MOST_RESOLVED;
    return 1.0 + (0.36 * line - 0.4) * drawn * saturate(10.0 * frame.sea_chop);
}

#endif
