#version 450
// The sky behind everything: the clear air, the glow around the sun and the moon, and the clouds before them.

#include "clouds.glsl"
#include "sky.glsl"

layout(location = 0) flat in CloudLight in_light;
layout(location = 4) flat in vec3 in_aureoles[2];

layout(location = 0) out vec4 out_color;

// The tight glow that fine haze gives a disc, which the sky map is too coarse for.
float aureole(SkyBody body, vec3 direction) {
    float off = 1.0 - dot(direction, body.direction);
    return (0.00016 / (0.0006 + off) + 0.0005 / (0.012 + off)) * square(saturate(1.0 - 3.0 * off));
}

void main() {
    vec3 direction = normalize(view_ray(gl_FragCoord.xy * frame.pixel_size));
    vec3 air = sky_radiance(direction);
    vec3 glow = in_aureoles[0] * aureole(frame.sun, direction) + in_aureoles[1] * aureole(frame.moon, direction);
    vec3 radiance = behind_clouds(air + glow, air + glow, direction, in_light);
    // Under the horizon lies bare ground, which comes out of the haze as it nears.
    radiance *= mix(0.4 * frame.ground_color, vec3(1.0), 1.0 / square(1.0 - 9.0 * min(direction.y, 0.0)));
    out_color = vec4(min(radiance, MAX_RADIANCE), 1.0);
}
