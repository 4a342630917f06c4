#version 450
// Blurs the sky map, and the ground under it, by a level's GGX lobe. The sky is smooth, so few samples do.

#include "environment.glsl"
#include "sky.glsl"

layout(location = 0) flat in float in_level;
layout(location = 1) flat in vec3 in_ground;

layout(location = 0) out vec4 out_radiance;

void main() {
    vec2 texel = floor(gl_FragCoord.xy) - vec2(0.0, in_level * (frame.cube_steps + 1.0));
    vec3 axis = unfold(texel / level_steps(in_level) * 2.0 - 1.0);
    vec3 across = normalize(cross(axis, vec3(1e-4, 1.0, 0.0))), along = cross(axis, across);
    float alpha_squared = square(square(in_level / DIFFUSE_LEVEL));
    // Each sample stands for a patch, over which the horizon is spread so that it leaves no bands.
    float patch_height = 0.06 + 0.12 * sqrt(alpha_squared);
    int count = in_level == 0.0 ? 1 : in_level == 1.0 ? 6 : 24;

    vec4 sum = vec4(0.0);
    for (int index = 0; index < count; index++) {
        // Only the share of the lobe that lies above the surface is sampled.
        float share = (index + 0.5) / count / (1.0 + alpha_squared);
        float cosine = 2.0 * (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share) - 1.0;
        vec2 aside = sunflower(index) * sqrt(max(1.0 - cosine * cosine, 0.0));
        vec3 direction = axis * cosine + across * aside.x + along * aside.y;
        vec3 radiance = mix(in_ground, sky_radiance(direction), smoothstep(-patch_height, patch_height, direction.y));
        sum += vec4(radiance, 1.0) * cosine;
    }
    out_radiance = vec4(min(sum.rgb / sum.a, MAX_RADIANCE), 1.0);
}
