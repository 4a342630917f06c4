#version 450
// A lamp's range ends its light long before its reflection would end. This is the part that the range cut off.

#include "lights.glsl"
#include "sea_glitter.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) flat in vec3 in_lamp;

layout(location = 0) out vec4 out_color;

// Lamps are far weaker than the sun, so their streaks need less of the dimming that `glitter` gives a low light.
const float STREAK_GAIN = 3.0;

void main() {
    Lamp lamp = lamps[uint(in_lamp.x)];
    vec3 to_light = lamp.position - in_position;
    float distance_squared = max(dot(to_light, to_light), 1e-4);
    to_light *= inversesqrt(distance_squared);
    // A stylised lamp's intensity is not in candela, and its light does end at its range.
    float cut_off = is_stylised(lamp) ? 0.0 : max(1.0 / distance_squared - lamp_falloff(lamp, distance_squared), 0.0);
    float mirrored = glitter(vec3(0.0, 1.0, 0.0), square(in_lamp.z), normalize(frame.eye - in_position), to_light, 2.5 * frame.pixel_angle);
    out_color = vec4(min(lamp.intensity * (STREAK_GAIN * cut_off * in_lamp.y * lamp_mask(lamp, -to_light, 0.01) * mirrored), 1000.0), 0.0);
}
