#version 450
// The strip of water, from under a lamp to under the eye, that can mirror it.

#include "lights_seen.glsl"
#include "sea_glitter.glsl"

layout(location = 0) in vec2 in_glare;  // the lamp's index first

layout(location = 0) out vec3 out_position;
layout(location = 1) flat out vec3 out_lamp;  // its index, the share of it that is seen, and the slopes' alpha

void main() {
    Lamp lamp = lamps[uint(in_glare.x)];
    float alpha = sqrt(2.0 * (0.5 * square(frame.sea_chop) + CALM_VARIANCE));
    out_lamp = vec3(in_glare.x, lamp_seen(lamp, 2.0), alpha);

    vec2 corner = quad_corner(gl_VertexIndex), span = lamp.position.xz - frame.eye.xz;
    vec2 along = normalize(span + vec2(1e-4, 0.0));
    vec3 end = corner.y > 0.0 ? lamp.position : frame.eye;
    float reach = 2.4 * alpha * abs(end.y) + 5.0 * frame.pixel_angle * distance(end, frame.eye);
    vec2 point = end.xz + (along * corner.y + vec2(-along.y, along.x) * corner.x) * reach;
    out_position = vec3(point.x, 0.0, point.y);
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
