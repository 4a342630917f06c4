// Where a model's pixel is, and which way it faces.
#ifndef NORMALS_GLSL
#define NORMALS_GLSL

#include "material.glsl"

layout(location = 2) in vec3 in_position;
layout(location = 3) in vec3 in_normal;
layout(location = 4) in vec4 in_tangent;
layout(location = 5) in float in_height;

float facing_sign() {
    return gl_FrontFacing ? 1.0 : -1.0;
}

vec3 vertex_normal() {
    return in_normal * (facing_sign() * inversesqrt(max(dot(in_normal, in_normal), 1e-20)));
}

// Right and up in the normal texture, from how its coordinates and the position change between pixels.
mat2x3 derived_tangents(vec3 normal) {
    vec2 uv = uv_of(NORMAL);
    vec3 across_y = cross(dFdy(in_position), normal), across_x = cross(normal, dFdx(in_position));
    vec3 along_u = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
    vec3 along_v = across_y * dFdx(uv.y) + across_x * dFdy(uv.y);
    float handedness = sign(dot(across_y, dFdx(in_position)));
    return mat2x3(along_u * inversesqrt(max(dot(along_u, along_u), 1e-36)), -along_v * inversesqrt(max(dot(along_v, along_v), 1e-36))) * handedness;
}

vec3 material_normal() {
    if (!HAS(FEATURE_TEXTURES << NORMAL)) {
        return vertex_normal();
    }
    vec3 front = vertex_normal() * facing_sign();
    mat2x3 tangents = HAS(FEATURE_TANGENTS) ? mat2x3(in_tangent.xyz, cross(front, in_tangent.xyz) * in_tangent.w) : derived_tangents(front);
    vec3 tilt = texture(normal_texture, uv_of(NORMAL)).xyz * 2.0 - 1.0;
    return normalize(tangents * tilt.xy * draw.normal_scale + front * max(tilt.z, 1e-3)) * facing_sign();
}

#endif
