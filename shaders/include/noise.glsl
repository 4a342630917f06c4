// The tiling noise texture.
#ifndef NOISE_GLSL
#define NOISE_GLSL

#include "frame.glsl"

layout(binding = SLOT_NOISE) uniform sampler2D noise_map;

#endif
