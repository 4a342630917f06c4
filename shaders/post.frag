#version 450
// From scene light to the screen: scaling, edge smoothing, tone mapping, brightness and dither.

layout(constant_id = 0) const bool SMOOTHS_EDGES = false;

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D scene;

layout(push_constant) uniform PostConstants {
    vec2 output_pixel_size;
    vec2 scene_pixel_size;
    float inverse_gamma;
} post;

layout(location = 0) out vec4 out_color;

// Colours up to here are shown as they are.
const float SHOULDER = 0.55;

// Scales all channels alike, so that a red lamp stays red, and only the very brightest goes white.
vec3 tone_map(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, SHOULDER));
    float excess = peak - SHOULDER, taken = excess / (excess + 1.0 - SHOULDER);
    float shown = mix(SHOULDER, 1.0, taken), lost = excess * taken;
    return mix(color * (shown / peak), vec3(shown), lost / (lost + 14.0));
}

vec3 shown_at(vec2 uv) {
    return tone_map(max(textureLod(scene, uv, 0.0).rgb, 0.0));
}

// Blurs along an edge, never across it, after Lottes's FXAA.
vec3 smooth_edge(vec2 uv, vec3 centre) {
    vec4 corners;
    for (int corner = 0; corner < 4; corner++) {
        vec3 color = textureLod(scene, uv + (vec2(corner & 1, corner >> 1) - 0.5) * post.scene_pixel_size, 0.0).rgb;
        corners[corner] = sqrt(clamp(dot(color, vec3(0.3, 0.5, 0.2)), 0.0, 1.0));
    }
    vec2 gradient = vec2(corners.y + corners.w - corners.x - corners.z, corners.z + corners.w - corners.x - corners.y);
    float contrast = length(gradient);
    vec2 along = vec2(-gradient.y, gradient.x) / max(contrast, 1e-6) * post.scene_pixel_size * 0.9;
    return mix(centre, (shown_at(uv + along) + shown_at(uv - along)) / 2.0, 0.7 * smoothstep(0.03, 0.12, contrast));
}

vec3 encode_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// From -0.5 to 0.5, on the R2 lattice, whose error the eye sees least of.
float dither(vec2 pixel) {
    return fract(dot(pixel, vec2(0.754877666, 0.569840291))) - 0.5;
}

void main() {
    vec2 uv = gl_FragCoord.xy * post.output_pixel_size;
    vec3 color = shown_at(uv);
    if (SMOOTHS_EDGES) {
        color = smooth_edge(uv, color);
    }
    vec3 encoded = pow(max(encode_srgb(color), 1e-30), vec3(post.inverse_gamma));
    // Just under one output code in all, so that black stays black.
    out_color = vec4(encoded + dither(gl_FragCoord.xy) * (0.96 / 255.0), 1.0);
}
