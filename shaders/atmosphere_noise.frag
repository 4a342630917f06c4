#version 450
// The noise that clouds are made of, drawn once. Red and green: two neighbouring slices of a block of billows,
// as 8 x 8 tiles that each repeat their first row and column. Blue: where cumulus stands. Alpha: high wisps.

layout(location = 0) out vec4 out_noise;

vec3 hash(vec3 cell, float period) {
    uvec3 bits = uvec3(mod(cell + 0.5, period)) * 1664525u + 1013904223u + uint(period);
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> 16;
    bits += bits.yzx * bits.zxy;
    return vec3(bits >> 8) / 16777216.0;
}

// 1 at scattered points, falling off as domes. For `point`, and for one slice above it.
vec2 domes(vec3 point, float cells) {
    point *= cells;
    vec2 nearest = vec2(1.0);
    for (int index = 0; index < 27; index++) {
        vec3 cell = floor(point) + vec3(index % 3, index / 3 % 3, index / 9) - 1.0;
        vec3 offset = point - cell - hash(cell, cells), above = offset + vec3(0.0, 0.0, cells / 64.0);
        nearest = min(nearest, vec2(dot(offset, offset), dot(above, above)));
    }
    return 1.0 - sqrt(nearest);
}

float gradient_noise(vec2 point, float cells) {
    point *= cells;
    vec2 within = fract(point), ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int index = 0; index < 4; index++) {
        vec2 corner = vec2(index & 1, index >> 1), weight = mix(1.0 - ease, ease, corner);
        sum += dot(hash(vec3(floor(point) + corner, 1.0), cells).xy * 4.0 - 2.0, within - corner) * weight.x * weight.y;
    }
    return sum;
}

float fractal_noise(vec2 point, float cells, float gain) {
    float sum = 0.0, strength = 1.0;
    for (int octave = 0; octave < 4; octave++) {
        sum += gradient_noise(point, cells * float(1 << octave)) * strength;
        strength *= gain;
    }
    return sum;
}

void main() {
    vec2 texel = floor(gl_FragCoord.xy), tile = floor(texel / 64.0), uv = gl_FragCoord.xy / CLOUD_NOISE_SIDE;
    vec3 point = vec3((texel - tile * 64.0) / 63.0, (tile.y * 8.0 + tile.x) / 64.0);
    vec2 billows = domes(point, 4.0) * 0.62 + domes(point, 9.0) * 0.27 + domes(point, 18.0) * 0.11;
    float cumulus = 0.5 + 0.25 * fractal_noise(uv, 14.0, 0.4) + 0.17 * gradient_noise(uv, 4.0);
    vec2 swirl = vec2(gradient_noise(uv, 5.0), gradient_noise(uv.yx, 6.0));
    out_noise = vec4(billows, cumulus, 0.5 + 0.3 * fractal_noise(uv + 0.04 * swirl, 7.0, 0.62));
}
