#version 450
// From scene light to the screen: shrinking, edge smoothing, bloom, tone mapping, brightness and dither.

#include "tone.glsl"

layout(constant_id = 0) const uint STEPS = 0;
const bool SMOOTHS_EDGES = (STEPS & 1) != 0;
const bool BLOOMS = (STEPS & 2) != 0;
const bool RAMPS = (STEPS & 4) != 0;

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D scene;
layout(binding = SLOT_COLOR) uniform sampler2D bloom;

layout(location = 0) flat in float in_gain;

layout(location = 0) out vec4 out_color;

const float FAINTEST_EDGE = 0.1;

vec3 light_at(vec2 uv) {
    return finite_light(textureLod(scene, uv, 0.0).rgb) * in_gain;
}

// Blurs along an edge, never across it, after Lottes's FXAA.
vec3 smooth_edge(vec2 uv, vec3 centre, vec3 glow) {
    vec4 corners;
    for (int corner = 0; corner < 4; corner++) {
        corners[corner] = dot(light_at(uv + (vec2(corner & 1, corner >> 1) - 0.5) * post.texel_size), vec3(0.3, 0.5, 0.2));
    }
    corners = sqrt(min(corners, 1.0));
    vec2 gradient = vec2(corners.y + corners.w - corners.x - corners.z, corners.z + corners.w - corners.x - corners.y);
    // At night an edge of a few codes shows as much as a strong one by day.
    float steepness = length(gradient), contrast = steepness / (0.2 + dot(corners, vec4(0.25)));
    if (contrast < FAINTEST_EDGE) {
        return centre;
    }
    // An edge that lies nearly along an axis has the longest steps.
    vec2 along = vec2(-gradient.y, gradient.x) / steepness;
    along *= post.texel_size * (1.3 - 1.2 * abs(along.x * along.y));
    vec3 beside = (tone_map(light_at(uv + along) + glow) + tone_map(light_at(uv - along) + glow)) / 2.0;
    return mix(centre, beside, 0.62 * smoothstep(FAINTEST_EDGE, 2.5 * FAINTEST_EDGE, contrast));
}

void main() {
    vec2 uv = gl_FragCoord.xy * post.uv_per_pixel;
    vec3 glow = vec3(0.0);
    if (BLOOMS) {
        glow = textureLod(bloom, gl_FragCoord.xy * post.bloom_uv_per_pixel, 0.0).rgb * post.bloom_share;
    }
    vec3 color = tone_map(light_at(uv) + glow);
    if (SMOOTHS_EDGES) {
        color = smooth_edge(uv, color, glow);
    }
    vec3 encoded = encode_srgb(color);
    if (RAMPS) {
        encoded = pow(max(encoded, 1e-30), vec3(post.inverse_gamma));
    }
    out_color = vec4(encoded + dither(gl_FragCoord.xy), 1.0);
}
