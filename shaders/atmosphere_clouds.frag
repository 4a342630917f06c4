#version 450
// Marches through a layer of cumulus, and from each point in it toward the sun and the moon. Lengths are kilometres.

#include "cloud_map.glsl"

layout(binding = SLOT_COLOR) uniform sampler2D cloud_noise;

layout(push_constant) uniform CloudConstants {
    vec3 to_sun;
    float cover;
    vec3 to_moon;
    float texel_size;
    vec2 drift;
} clouds;

layout(location = 0) out vec4 out_clouds;

// Where in the weather a scene starts.
const vec2 START = vec2(-17.5, -30.5);
const float EXTINCTION = 16.0;
// How far inside its surface a cloud is fully dense.
const float SOFTNESS = 0.11;
// Over this distance the air hides 63% of a cloud.
const float VISIBILITY = 42.0;
const float WISP_ALTITUDE = 7.0;
// A light under this sine of elevation reaches no cloud.
const float LOWEST_LIGHT = -0.068;

// From 0 to 1, repeating in every unit.
float billows(vec3 point) {
    point = fract(point);
    float slice = min(floor(point.y * 64.0), 63.0), row = floor(slice / 8.0);
    vec2 uv = (vec2(slice - row * 8.0, row) * 64.0 + 0.5 + point.xz * 63.0) / CLOUD_NOISE_SIDE;
    vec2 slices = textureLod(cloud_noise, uv, 0.0).rg;
    return mix(slices.r, slices.g, point.y * 64.0 - slice);
}

// Roughly how far inside a cloud a point is. Its y is the altitude.
float inside(vec3 point) {
    float rise = (point.y - CLOUD_BASE) / (CLOUD_TOP - CLOUD_BASE);
    float weather = textureLod(cloud_noise, point.xz / WEATHER_PERIOD, 0.0).b - mix(0.8, 0.25, clouds.cover);
    float billow = billows(point / 4.0) - 0.5;
    float dome = min(weather, 0.3) * 4.0 - rise * (1.05 + 0.4 * rise) + billow * (0.75 + 0.5 * rise);
    return min(dome, (point.y - CLOUD_BASE - 0.13) * 1.6 + billow * 0.4 + weather * 0.2);
}

// How much fine billows take from the surface. A cloud's top is crisp, and its base is torn.
float fray(vec3 point) {
    float coarse = billows(point * 0.75 + 0.3), fine = billows(point * 2.25 + coarse * 0.3);
    return mix(0.42 * (coarse - 0.28), 0.42 * (0.66 - coarse), saturate((point.y - CLOUD_BASE) * 2.5 - 0.3)) + 0.2 * (0.55 - fine);
}

// The share of a light that reaches a point and is scattered on, once or many times.
float light_at(vec3 point, vec3 to_light, float density) {
    // A low light is bent under the clouds, so that it catches their bases a while before it sets.
    to_light.y -= 0.2 * fade_out(-0.02, 0.25, to_light.y);
    float depth = density * 0.04, reach = 0.09;
    for (int tap = 0; tap < 4; tap++) {
        depth += saturate(inside(point + to_light * reach) / (SOFTNESS + 0.3 * reach) + 0.1) * reach * 0.8;
        reach *= 2.3;
    }
    depth *= EXTINCTION;
    return 0.66 * exp(-0.6 * depth) + 0.34 / (1.0 + 0.24 * depth);
}

vec3 along(vec3 direction, float reach) {
    return direction * reach + vec3(START - clouds.drift, reach * reach / (2.0 * PLANET_RADIUS)).xzy;
}

vec4 cumulus(vec3 direction) {
    float reach = distance_to_layer(direction.y, CLOUD_BASE), end = min(distance_to_layer(direction.y, CLOUD_TOP), 90.0);
    // Tied to the pixel, which keeps Mesa's software driver from compiling a variant for each value.
    float lowest = LOWEST_LIGHT + min(direction.y + 1.0, 0.0);
    int first_light = clouds.to_sun.y > lowest ? 0 : 1, last_light = clouds.to_moon.y > lowest ? 1 : 0;
    vec4 sum = vec4(0.0);
    float clear = 1.0;
    for (int lit = 0; lit < 28 && clear > 0.02 && reach < end; lit++) {
        // Empty air is crossed in long steps, and the last is cut at the surface so that it leaves no contours.
        float stride = 0.045 + 0.005 * reach, depth = inside(along(direction, reach + 0.5 * stride));
        while (depth < 0.0 && reach < end) {
            float leap = max(-0.7 * depth, stride), next = inside(along(direction, reach + leap + 0.5 * stride));
            reach += next < 0.0 ? leap : leap * depth / (depth - next) + 0.5 * stride;
            depth = next;
        }
        vec3 point = along(direction, reach + 0.5 * stride);
        depth = inside(point);
        float frayed = depth - fray(point) * fade_out(10.0, 40.0, reach);
        float density = saturate(frayed / SOFTNESS) * saturate(depth * 20.0);
        float taken = clear * (1.0 - exp(-EXTINCTION * density * stride));
        vec4 light = vec4(0.0, 0.0, mix(0.3, 1.0, saturate((point.y - CLOUD_BASE) / 1.0)) * (1.0 - 0.3 * density), 1.0);
        for (int index = first_light; index <= last_light && taken > 0.0; index++) {
            light.rg += vec2(1 - index, index) * light_at(point, index == 0 ? clouds.to_sun : clouds.to_moon, density);
        }
        sum += light * (taken * exp(-square(reach / VISIBILITY)));
        clear -= taken;
        reach += stride;
    }
    return sum / max(1.0 - clear, 0.98);
}

// A thin sheet far above the cumulus, which light passes straight through.
vec4 wisps(vec3 direction) {
    float reach = distance_to_layer(direction.y, WISP_ALTITUDE);
    vec2 point = (direction.xz * reach - clouds.drift * (WISP_ALTITUDE / 1.75)) / WEATHER_PERIOD;
    float sheet = textureLod(cloud_noise, point * vec2(0.5, 1.0), 0.0).a;
    float ripples = textureLod(cloud_noise, point * vec2(3.0, 7.0) + sheet * 0.4, 0.0).a;
    float opacity = 0.45 * square(smoothstep(0.0, 0.55, sheet + 0.4 * ripples - mix(0.85, 0.3, clouds.cover)));
    return vec4(1.0) * opacity * exp(-square(reach / 110.0));
}

void main() {
    vec2 offset = (gl_FragCoord.xy * clouds.texel_size - 0.5) / CLOUD_MAP_RADIUS;
    vec3 direction = disc_direction(offset, CLOUD_HORIZON_SHARE);
    // Past the rim a ray points down, and so ends at once.
    vec4 near = cumulus(dot(offset, offset) < 1.0 ? direction : vec3(0.0, -0.5, 0.0));
    out_clouds = 1.0 - (near + wisps(direction) * (1.0 - near.a)) * saturate(clouds.cover * 20.0);
}
