// What every pass knows. Light in shaders is pre-exposed: 1 is the exposure's white.
#ifndef FRAME_GLSL
#define FRAME_GLSL

const float PI = 3.14159265;

// Half floats end at 65504, and the sun's disc would pass that.
const float MAX_RADIANCE = 30000.0;

// The FEATURE_ bits that this pipeline was made for.
layout(constant_id = 0) const uint FEATURES = FEATURE_SKY;
#define HAS(feature) ((FEATURES & (feature)) != 0)

// What a debug view paints, or 0.
const uint PAINT = FEATURES & FEATURE_PAINT;

struct Sunlight {
    vec3 direction;  // toward the light
    float disc_radius;  // radians
    vec3 shading_direction;  // the same, but never very low
    float illuminance;
    vec3 color;
    float padding;
};

struct Cascade {
    vec3 centre;  // along shadow_right, along shadow_up, and toward the light
    float radius;
};

struct SkyBody {
    vec3 direction;
    float disc_radius;  // radians
    vec3 illuminance;
    float padding;
};

layout(binding = SLOT_FRAME) uniform FrameUniforms {
    mat4 clip_from_world;
    vec3 eye;
    float near;
    vec3 right;
    float pixel_angle;  // radians
    vec3 up;
    float time;  // seconds, wrapping once an hour
    vec3 forward;
    uint directional_count;
    vec2 half_extent;  // of the picture, one metre from the eye
    vec2 pixel_size;  // 1 / the render size
    vec2 clusters_per_pixel;
    vec2 slice_from_root_depth;  // scale and offset
    Sunlight directional[MAX_DIRECTIONAL_LIGHTS];  // the strongest first
    SkyBody sun;
    SkyBody moon;
    vec3 airglow;
    float air;
    vec3 ground_color;
    float haze;  // for each metre
    vec4 swell[SWELL_COUNT];  // wave vector, amplitude, phase
    vec3 sea_color;
    float sea_chop;
    vec3 sea_absorption;
    float wet_height;  // terrain under this is wet
    vec2 sea_wind;  // the way that the waves run, along X and Z
    float sea_ring_step;  // the size of the mesh's cells over their distance
    float sea_crest_scale;  // 1 / the height of a typical crest
    mat3x4 dry_box_from_world;  // by rows
    mat4 lamp_clip_from_world;  // of the lamp that casts shadows
    vec3 shadow_lamp_position;
    uint shadow_lamp;  // its index
    float lamp_shadow_texel;  // radians
    float beam_texel_angle;
    float distance_fade;  // 1 if the sea and terrain lose detail with distance, or else 0
    float beam_padding;
    vec3 rim_direction;
    float rim_contrast;
    vec3 rim_color;
    float exposure;  // 1 / white, in m²/cd
    vec3 character_sun_color;
    uint region_count;
    vec2 rim_blend_weights;  // of the sun's light and of its shadow
    vec2 shadow_grid;  // cascades across and down the shadow map
    Cascade cascades[MAX_CASCADES];
    vec3 shadow_right;
    float shadow_side;  // of a cascade, in texels
    vec3 shadow_up;
    float shadow_fade_start;  // metres along the view axis
    vec4 cascade_ends;  // metres along the view axis
    vec3 ambient_color;  // with no environment cube
    float cube_scale;  // multiplies the cube's texels
    vec2 cube_turn;  // the cosine and sine of its bearing
    float cube_steps;  // between texel centres, across its sharpest level
    float cube_least_steps;
} frame;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

float max_channel(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// 1 up to `full`, 0 from `gone` on.
float fade_out(float full, float gone, float value) {
    return 1.0 - smoothstep(full, gone, value);
}

// From the eye through a point of the picture, one metre deep. `uv` runs from 0 to 1, from the top left.
vec3 view_ray(vec2 uv) {
    vec2 offset = (uv * 2.0 - 1.0) * frame.half_extent;
    return frame.forward + frame.right * offset.x - frame.up * offset.y;
}

// Metres along the view axis, from a value of the reversed depth buffer.
float view_depth(float depth) {
    return frame.near / max(depth, 1e-9);
}

// Where a point of the world lies in a cascade: from -1 to 1 across it, and from 0 to 1 toward the light.
vec3 in_cascade(Cascade cascade, vec3 position) {
    mat3 axes = mat3(frame.shadow_right, frame.shadow_up, frame.directional[0].shading_direction);
    return (position * axes - cascade.centre) / cascade.radius * vec3(1.0, 1.0, 0.5) + vec3(0.0, 0.0, 0.5);
}

// The direction of a sunflower's seed. Any run of them spreads evenly round the circle.
vec2 sunflower(int index) {
    const float GOLDEN_ANGLE = 2.39996323;
    return vec2(cos(index * GOLDEN_ANGLE), sin(index * GOLDEN_ANGLE));
}

// The corners of a quad that is drawn as a strip, from -1 to 1.
vec2 quad_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

#endif
