// The sea's swell. `Waves::height` is its twin on the CPU.
#ifndef WAVES_GLSL
#define WAVES_GLSL

#include "frame.glsl"

// The height, and the slopes along X and Z. Far from the eye, the waves that the sea's mesh is too
// coarse for are left out.
vec3 swell_at(vec2 point) {
    float mesh_spacing = 0.07 * distance(point, frame.eye.xz);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < SWELL_COUNT; index++) {
        vec4 wave = frame.swell[index];
        float phase = dot(wave.xy, point) + wave.w;
        float amplitude = wave.z * fade_out(1.5, 3.0, length(wave.xy) * mesh_spacing);
        sum += amplitude * vec3(sin(phase), wave.xy * cos(phase));
    }
    return sum;
}

#endif
