#version 450
// The glow around a lamp, which shows only where the lamp shines and nothing hides it.

#include "lights_seen.glsl"

layout(location = 0) in vec2 in_glare;  // the lamp's index, and the radius in metres

layout(location = 0) out vec2 out_corner;
layout(location = 1) flat out vec3 out_radiance;

// The share of a lamp's intensity that goes into its glow.
const float GLARE_SHARE = 0.05;

void main() {
    Lamp lamp = lamps[uint(in_glare.x)];
    vec3 to_eye = frame.eye - lamp.position;
    float eye_distance = length(to_eye);
    float seen = lamp_seen(lamp, 1.0);

    // Glare is in the eye as much as in the air, so it shrinks more slowly than the lamp does.
    float radius = in_glare.y * sqrt(max((eye_distance - frame.near) / 15.0, 0.1));
    out_radiance = lamp.intensity * (GLARE_SHARE * seen * lamp_mask(lamp, to_eye / eye_distance, 0.02) / square(in_glare.y));
    out_corner = quad_corner(gl_VertexIndex);
    vec3 corner = lamp.position + (frame.right * out_corner.x + frame.up * out_corner.y) * (max_channel(out_radiance) > 0.0 ? radius : 0.0);
    gl_Position = frame.clip_from_world * vec4(corner, 1.0);
}
