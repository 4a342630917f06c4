// Baked light for models that have no lightmap, worked out at their vertices.
#ifndef PROBES_GLSL
#define PROBES_GLSL

struct ModelProbe {
    vec4 factors[9];  // of a `Probe`; each w is the share of the baked lamps that it stands for
};

layout(binding = SLOT_PROBES) readonly buffer ModelProbes { ModelProbe probes[]; };

// The part of the irradiance that both sides of a surface get, and the part that is opposite on its back.
// `Probe::irradiance` is its twin.
void probe_light(ModelProbe probe, vec3 n, out vec4 even, out vec3 odd) {
    vec4 factors[9] = probe.factors;
    odd = factors[1].rgb * n.x + factors[2].rgb * n.y + factors[3].rgb * n.z;
    even = factors[0];
    even.rgb += factors[4].rgb * (n.x * n.y) + factors[5].rgb * (n.y * n.z) + factors[6].rgb * (n.z * n.x)
        + factors[7].rgb * (n.x * n.x - n.y * n.y) + factors[8].rgb * (3.0 * n.z * n.z - 1.0);
}

#endif
