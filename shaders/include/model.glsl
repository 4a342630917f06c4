// Places a model's vertex. Every pass that draws models shares this, so that their depths are equal.
#ifndef MODEL_GLSL
#define MODEL_GLSL

#include "frame.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in float in_height;
layout(location = 2) in vec4 in_normal;
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in mat3x4 in_world_from_model;  // by rows
layout(location = 7) in vec4 in_uvs;
layout(location = 8) in vec4 in_color;

layout(location = 0) out vec4 out_uvs;
layout(location = 1) out vec4 out_color;

invariant gl_Position;

// Sets gl_Position, and returns the position in the world.
vec3 place_vertex() {
    vec3 position = vec4(in_position, 1.0) * in_world_from_model;
    gl_Position = frame.clip_from_world * vec4(position, 1.0);
    if (HAS(FEATURE_POINTS)) {
        gl_PointSize = 1.0;
    }
    return position;
}

// What the material's colour needs. Depth alone does without, unless it is cut out.
void pass_on_surface() {
    out_uvs = in_uvs;
    if (HAS(FEATURE_COLORS)) {
        out_color = in_color;
    }
}

#endif
