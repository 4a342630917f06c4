#version 450
// Rings around the eye, out to the horizon, lifted by the swell. Each instance is one wedge of them.

#include "waves.glsl"

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec4 out_swell;  // the slopes, their lost variance, and the chop here
layout(location = 2) out vec3 out_dry_box;  // from -1 to 1 inside it

void main() {
    float columns = round(2.0 * PI / (frame.sea_ring_step * SEA_WEDGE_COLUMNS)) * SEA_WEDGE_COLUMNS;
    float column = gl_InstanceIndex * SEA_WEDGE_COLUMNS + gl_VertexIndex % (SEA_WEDGE_COLUMNS + 1);
    float angle = (column - (column >= columns ? columns : 0.0)) * (2.0 * PI / columns);
    // Ring 0 is the horizon, and the first that is within a metre closes the middle.
    float ring = gl_VertexIndex / (SEA_WEDGE_COLUMNS + 1);
    float radius = SEA_RING_SCALE / (exp(frame.sea_ring_step * ring) - 0.997);
    vec2 point = frame.eye.xz + vec2(cos(angle), sin(angle)) * (radius < 1.0 ? 0.0 : radius);

    // Gusts roughen the water in patches, which drift downwind.
    vec2 gust = vec2(dot(point, vec2(0.031, 0.083)), dot(point, vec2(-0.047, 0.029))) + frame.time * (2.0 * PI / 90.0);
    float gustiness = 0.25 * sin(gust.x + 1.5 * sin(gust.y)) * fade_out(0.5, 1.2, frame.sea_ring_step * radius / 14.0);

    Swell swell = swell_at(point);
    out_position = vec3(point.x, swell.height, point.y);
    out_swell = vec4(swell.slope, swell.lost_variance, frame.sea_chop * (1.0 + gustiness));
    out_dry_box = vec4(out_position, 1.0) * frame.dry_box_from_world;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
