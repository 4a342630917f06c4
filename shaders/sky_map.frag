#version 450
// An environment map behind everything.

#include "environment.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(min(environment_at(view_ray(gl_FragCoord.xy * frame.pixel_size), 0.0), MAX_RADIANCE), 1.0);
}
