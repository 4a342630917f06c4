#version 450
// Meters the picture, and moves the exposure toward the one that shows its mean as middle grey.

layout(local_size_x = GROUP_SIZE) in;

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D scene;
layout(binding = SLOT_PASS_BUFFER) buffer Adapted { float adapted_stops[]; };  // one: above the scene's EV100

layout(push_constant) uniform ExposureConstants {
    vec2 limits;  // the least and the most stops
    float rate;  // the share of the way to go in this frame
    float padding;
} exposure;

const float MIDDLE_GREY = 0.18;
const int SAMPLES_EACH = 32;

// A pixel counts as at most this many times the grey of the upper limit, or one glint would darken everything.
const float BRIGHTEST = 8.0;

shared float sums[GROUP_SIZE];

void main() {
    float sum = 0.0, brightest = BRIGHTEST * MIDDLE_GREY * exp2(exposure.limits.y);
    for (uint index = 0; index < SAMPLES_EACH; index++) {
        // A Fibonacci lattice, which lines up with nothing in the picture.
        float place = gl_LocalInvocationIndex * SAMPLES_EACH + index + 0.5;
        vec3 color = textureLod(scene, vec2(fract(place * 0.618034), place / (GROUP_SIZE * SAMPLES_EACH)), 0.0).rgb;
        sum += clamp(dot(color, vec3(0.2126, 0.7152, 0.0722)), 0.0, brightest);
    }
    sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        for (uint other = 1; other < GROUP_SIZE; other++) {
            sum += sums[other];
        }
        float wanted = log2(max(sum / (GROUP_SIZE * SAMPLES_EACH), 1e-9) / MIDDLE_GREY);
        wanted = clamp(wanted, exposure.limits.x, exposure.limits.y);
        adapted_stops[0] = exposure.rate < 1.0 ? mix(adapted_stops[0], wanted, exposure.rate) : wanted;
    }
}
