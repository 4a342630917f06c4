#version 450
// Puts screen-space occlusion in the image that the discs then darken.

#include "frame.glsl"

layout(binding = SLOT_PASS_BUFFER) readonly buffer Blurred { float blurred[]; };

layout(location = 0) out vec4 out_ambient_share;

void main() {
    uint width = uint(round(1.0 / frame.pixel_size.x));
    out_ambient_share = vec4(1.0, 1.0, 1.0, blurred[min(uint(gl_FragCoord.y) * width + uint(gl_FragCoord.x), blurred.length() - 1)]);
}
