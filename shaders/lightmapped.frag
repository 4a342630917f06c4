#version 450

#include "opaque.glsl"

layout(binding = SLOT_LIGHTMAP) uniform sampler2D lightmap;  // lux

layout(location = 0) out vec4 out_color;

void main() {
    out_color = shade_opaque(true, textureLod(lightmap, in_uvs.zw, 0.0).rgb * frame.exposure, in_uvs.zw * textureSize(lightmap, 0));
}
