#version 450

#include "model.glsl"
#include "probes.glsl"

layout(location = 2) out vec3 out_position;
layout(location = 3) out vec3 out_normal;
layout(location = 4) out vec4 out_tangent;
layout(location = 5) out float out_height;
layout(location = 6) out vec4 out_probe_even;
layout(location = 7) out vec3 out_probe_odd;

void main() {
    out_position = place_vertex();
    pass_on_surface();
    // The cofactors turn normals rightly under any scale; their sign flips in a mirror.
    mat3 axes = transpose(mat3(in_world_from_model));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = cofactors * in_normal.xyz;
    out_normal = normal * (handedness * inversesqrt(max(dot(normal, normal), 1e-36)));
    if (HAS(FEATURE_TANGENTS)) {
        vec3 tangent = axes * in_tangent.xyz;
        out_tangent = vec4(tangent * inversesqrt(max(dot(tangent, tangent), 1e-36)), in_tangent.w * handedness);
    }
    if (HAS(FEATURE_CHARACTER)) {
        out_height = in_height;
    }
    if (HAS(FEATURE_PROBES)) {
        probe_light(probes[gl_InstanceIndex], out_normal, out_probe_even, out_probe_odd);
    }
}
