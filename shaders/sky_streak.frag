#version 450
// A shooting star: a green-white head, and a tail that thins and cools behind it.

#include "clouds.glsl"

layout(location = 0) in vec3 in_direction;
layout(location = 1) in vec2 in_place;
layout(location = 2) flat in vec2 in_length_and_radiance;

layout(location = 0) out vec4 out_color;

void main() {
    float heat = saturate(1.0 + in_place.x / max(in_length_and_radiance.x, 1e-3)) * saturate(1.0 - 2.0 * in_place.x);
    float tail = heat * heat * pow(saturate(1.0 - square(in_place.y)), 7.0);
    float head = pow(saturate(1.0 - dot(in_place, in_place)), 4.0);
    vec3 color = mix(vec3(0.5, 0.3, 0.25), vec3(0.4, 0.5, 0.55), heat) * tail + vec3(1.4, 2.0, 1.7) * head;
    out_color = vec4(color * (in_length_and_radiance.y * clear_of_clouds(normalize(in_direction))), 0.0);
}
