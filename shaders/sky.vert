#version 450
// Covers the picture, infinitely far away, and finds the colours of the light that the clouds and the haze get.

#include "air.glsl"
#include "clouds.glsl"
#include "sky.glsl"

layout(location = 0) flat out CloudLight out_light;
layout(location = 4) flat out vec3 out_aureoles[2];

vec3 on_clouds(SkyBody body, float depth) {
    float risen = smoothstep(-0.068, -0.025, body.direction.y), low = fade_out(-0.03, 0.4, body.direction.y);
    // The light's illuminance is that on the ground, which a low light reaches far more weakly.
    return above_the_air(body) * air_transmittance(body.direction.y, depth) * (risen * (1.1 + 1.2 * low * low));
}

vec3 aureole(SkyBody body, float depth) {
    return above_the_air(body) * air_transmittance(body.direction.y, depth) * (frame.air * smoothstep(-0.06, 0.01, body.direction.y));
}

void main() {
    vec3 skylight = sky_radiance(vec3(0.0, 1.0, 0.0));
    for (int index = 0; index < 5; index++) {
        skylight += sky_radiance(vec3(sunflower(index) * 0.96, 0.28).xzy);
    }
    // Away from a low sun, its red mixes with the blue of the air into pink.
    vec3 behind = on_clouds(frame.sun, 0.8);
    float behind_is_lit = smoothstep(-0.055, 0.01, frame.sun.direction.y) * (1.0 + saturate(frame.sun.direction.y));
    out_light = CloudLight(on_clouds(frame.sun, 1.05), mix(behind, behind.rgr, 0.2) * behind_is_lit, on_clouds(frame.moon, 0.0) * vec3(0.9, 0.95, 1.1), skylight * 0.135);
    out_aureoles = vec3[](aureole(frame.sun, 1.0), aureole(frame.moon, 0.1));
    gl_Position = vec4(quad_corner(gl_VertexIndex) * 2.0 + 1.0, 0.0, 1.0);
}
