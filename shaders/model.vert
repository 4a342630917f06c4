#version 450

#include "model.glsl"

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec4 out_uvs;
layout(location = 3) out vec4 out_color;
layout(location = 4) out float out_height;

void main() {
    out_position = place_vertex();
    // The cofactors turn normals rightly under any scale; their sign flips in a mirror.
    mat3 axes = transpose(mat3(in_world_from_model));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    out_normal = normalize(cofactors * in_normal.xyz) * sign(dot(axes[0], cofactors[0]));
    out_uvs = in_uvs;
    out_color = in_color;
    out_height = in_height;
}
