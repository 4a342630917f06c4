#version 450
// The light that the air along a ray scatters from one lamp.
//
// Seen from the lamp, the ray is an arc, and equal angles along it get equal light. A cone or a sector's edge cuts that
// arc at angles that have a closed form, so every sample lands in lit air and a few are enough.

#include "lights.glsl"
#include "scene_copy.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) flat in vec3 in_beam;

layout(location = 0) out vec4 out_color;

const int STEPS = (HAS(FEATURE_LAMP_SHADOW) ? 8 : 4) * (HAS(FEATURE_FINE) ? 3 : 1);

// The part of `span` where dot(direction, axis) + offset is positive. `arc` holds the directions at 0 and at π / 2.
vec2 clip_arc(vec2 span, mat2x3 arc, vec3 axis, float offset) {
    vec2 within = axis * arc + vec2(1e-12, 0.0);
    float middle = atan(within.y, within.x), reach = acos(clamp(-offset / length(within), -1.0, 1.0));
    vec2 lit = clamp(middle + vec2(-reach, reach), span.x, span.y);
    vec2 wrapped = clamp(middle - sign(middle) * 2.0 * PI + vec2(-reach, reach), span.x, span.y);
    return wrapped.x >= wrapped.y ? lit : lit.x >= lit.y ? wrapped : vec2(min(lit.x, wrapped.x), max(lit.y, wrapped.y));
}

// Narrows `span` to a sector of under 180°, or returns the gap that a wider one leaves in it.
vec2 clip_to_sector(inout vec2 span, mat2x3 arc, Lamp lamp, float margin) {
    float turn = lamp.sector_cos_half < 0.0 ? -1.0 : 1.0;
    vec3 inward = turn * lamp.sector_centre / lamp.sector_sharpness;
    vec3 aside = cross(lamp.sector_centre, lamp.sector_up) * lamp.sector_cos_half;
    margin = turn * (margin + lamp.sector_softness);
    vec2 wedge = clip_arc(clip_arc(span, arc, inward + aside, margin), arc, inward - aside, margin);
    span = turn > 0.0 ? wedge : span;
    return turn > 0.0 ? span.yy : wedge;
}

// Haze throws much of its light forward. `cosine` is that of the angle by which the light turns.
float haze_phase(float cosine) {
    const float G = 0.5;
    float spread = 1.0 + G * G - 2.0 * G * cosine;
    return (0.5 + 0.5 * (1.0 - G * G) * inversesqrt(spread) / spread) / (4.0 * PI);
}

// The share of the haze at a share of the beam's length. It thins toward the lamp, where the inverse square would
// blind a camera that stands near, and ends softly.
float haze_along(float share) {
    return sqrt(share) * square(saturate(1.0 - square(square(share * share))));
}

void main() {
    Lamp lamp = lamps[uint(in_beam.x)];
    vec3 ray = normalize(in_position - frame.eye);
    float slant = 1.0 / dot(ray, frame.forward), beam_length = in_beam.y;
    vec2 uv = vec2(dot(ray, frame.right), -dot(ray, frame.up)) * slant / frame.half_extent * 0.5 + 0.5;

    // Where the ray passes nearest to the lamp, and its ends measured from there.
    float nearest = dot(lamp.position - frame.eye, ray);
    vec3 passing = frame.eye + ray * nearest - lamp.position + 1e-4 * frame.right;
    float miss = length(passing), half_chord = sqrt(max(beam_length * beam_length - miss * miss, 0.0));
    vec2 ends = clamp(vec2(frame.near, scene_depth_under(uv)) * slant - nearest, -half_chord, half_chord);
    float texel = max(nearest, 0.0) * frame.beam_texel_angle + 1e-4;

    mat2x3 arc = mat2x3(passing / miss, ray);
    vec2 span = clip_arc(atan(ends / miss), arc, lamp.cone_axis, lamp.cone_offset), gap = span.yy;
    if (HAS(FEATURE_SECTORS)) {
        gap = clip_to_sector(span, arc, lamp, 0.5 * texel / miss);
    }
    float stride = max(span.y - span.x - (gap.y - gap.x), 0.0) / STEPS;

    // Neighbours sample a shadow at different places. The pattern is fixed, so no frame depends on another.
    float start = HAS(FEATURE_LAMP_SHADOW) ? 0.2 + 0.6 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) : 0.5;
    vec3 sum = vec3(0.0);
    for (int step = 0; step < STEPS; step++) {
        float angle = span.x + stride * (step + start);
        angle += angle > gap.x ? gap.y - gap.x : 0.0;
        vec2 turn = vec2(max(cos(angle), 1e-6), sin(angle));
        vec3 direction = arc * turn;
        float reach = miss / turn.x;
        float share = lamp_mask(lamp, direction, texel / reach) * haze_phase(-turn.y) * haze_along(reach / beam_length);
        sum += lamp_illuminance(lamp, reach * reach) * (reach * reach * share * lamp_shadow(lamp.position + direction * reach, vec3(0.0)));
    }
    // A ray right through the lamp would be infinitely bright, but a texel has a width.
    out_color = vec4(min(sum * (in_beam.z * stride * inversesqrt(miss * miss + texel * texel)), 1000.0), 0.0);
}
