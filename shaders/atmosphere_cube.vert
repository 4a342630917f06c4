#version 450
// Covers one level of the cube for each instance, and finds the light that the ground sends up.

#include "environment.glsl"
#include "sky.glsl"

layout(location = 0) flat out float out_level;
layout(location = 1) flat out vec3 out_ground;

const int SAMPLES = 48;

void main() {
    vec3 on_ground = vec3(0.0);
    for (int index = 0; index < SAMPLES; index++) {
        float share = (index + 0.5) / SAMPLES;
        on_ground += sky_radiance(vec3(sunflower(index) * sqrt(share), sqrt(1.0 - share)).xzy) / SAMPLES;
    }
    for (uint index = 0; index < frame.directional_count; index++) {
        Sunlight light = frame.directional[index];
        on_ground += light.illuminance * light.color * max(light.shading_direction.y, 0.0) / PI;
    }
    out_ground = frame.ground_color * on_ground;
    out_level = gl_InstanceIndex;
    vec2 corner = (quad_corner(gl_VertexIndex) * 0.5 + 0.5) * (level_steps(out_level) + 1.0) / (frame.cube_steps + 1.0);
    gl_Position = vec4(vec2(corner.x, (corner.y + out_level) / ENVIRONMENT_LEVELS) * 2.0 - 1.0, 0.0, 1.0);
}
