#version 450

#include "lighting.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in float in_across;
layout(location = 2) flat in vec2 in_line;
layout(location = 3) flat in vec4 in_color;

layout(location = 0) out vec4 out_color;

void main() {
    float pixel = max(length(vec2(dFdx(in_across), dFdy(in_across))), 1e-9), width = in_line.x / pixel;
    float coverage = saturate(0.5 * max(width, 1.0) + 0.5 - abs(in_across) / pixel);

    // A thin round cord takes light alike from every side.
    Surface surface = surface_at(in_position, vec3(0.0, 1.0, 0.0));
    surface.wrap = 1.0;
    surface.is_level = true;
    vec3 radiance = in_color.rgb * (light_surface(surface).diffuse + in_color.a * frame.exposure);
    radiance = through_haze(radiance, surface.to_eye, surface.eye_distance);
    out_color = vec4(min(radiance, MAX_RADIANCE), 1.0) * (coverage * saturate(max(width, in_line.y)));
}
