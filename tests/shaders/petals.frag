#version 450
#include "lighting.glsl"

layout(push_constant) uniform Constants { vec3 color; };
layout(location = 0) in vec3 position;
layout(location = 0) out vec4 radiance;

void main() {
    Lit lit = light_surface(surface_at(position, vec3(0.0, 1.0, 0.0)));
    radiance = vec4(color * lit.diffuse, 1.0);
}
