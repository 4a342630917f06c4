// The sea's swell. `Waves::height` is its twin on the CPU.
#ifndef WAVES_GLSL
#define WAVES_GLSL

#include "frame.glsl"

struct Swell {
    float height;
    vec2 slope;  // along X and Z
    float lost_variance;  // of each slope, in the waves that were left out
};

// Far from the eye, the waves that the sea's mesh is too coarse for are left out.
Swell swell_at(vec2 point) {
    float radius = distance(point, frame.eye.xz);
    float mesh_spacing = frame.sea_ring_step * radius * (1.0 + radius / SEA_RING_SCALE);
    Swell sum = Swell(0.0, vec2(0.0), 0.0);
    for (int index = 0; index < SWELL_COUNT; index++) {
        vec4 wave = frame.swell[index];
        float phase = dot(wave.xy, point) + wave.w, wavenumber = length(wave.xy);
        float kept = fade_out(1.0, 2.4, wavenumber * mesh_spacing);
        sum.height += kept * wave.z * sin(phase);
        sum.slope += kept * wave.z * cos(phase) * wave.xy;
        sum.lost_variance += 0.25 * square(wave.z * wavenumber) * (1.0 - kept * kept);
    }
    return sum;
}

#endif
