#version 450
// Morphs and bends each vertex once a frame, for every pass that draws it.

layout(local_size_x = GROUP_SIZE) in;

struct ShapeVertex {
    float x, y, z;
    float height;
    uvec2 normal;  // four signed 16-bit fractions
    uvec2 tangent;
};

struct SkinVertex {
    uvec2 joints;  // four 16-bit indices
    uvec2 weights;  // four 16-bit fractions
};

// One model.
struct SkinJob {
    vec4 height_plane;
    uint first_joint;
    uint is_skinned;
    uint first_morph;
    uint padding;
};

struct ActiveMorph {
    uint target;
    float weight;
};

layout(binding = SLOT_PASS_BUFFER) readonly buffer Rest { ShapeVertex rest[]; };
layout(binding = SLOT_PASS_BUFFER + 1) readonly buffer Weights { SkinVertex skin[]; };
// Target by target, each vertex's change of position and of normal.
layout(binding = SLOT_PASS_BUFFER + 2) readonly buffer Offsets { float offsets[]; };
layout(binding = SLOT_PASS_BUFFER + 3) readonly buffer Joints { mat3x4 joints[]; };  // by rows
layout(binding = SLOT_PASS_BUFFER + 4) readonly buffer Morphs { ActiveMorph morphs[]; };  // a weight of 0 ends each list
layout(binding = SLOT_PASS_BUFFER + 5) writeonly buffer Posed { ShapeVertex posed[]; };  // of this dispatch, job by job

layout(binding = SLOT_SKIN_JOBS) readonly buffer Jobs { SkinJob jobs[]; };

layout(push_constant) uniform SkinConstants {
    uint first_job;
    uint vertex_count;  // of each job
} batch;

vec4 unpack_direction(uvec2 bits) {
    return vec4(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y));
}

uvec2 pack_direction(vec3 direction, float w) {
    direction *= inversesqrt(max(dot(direction, direction), 1e-30));
    return uvec2(packSnorm2x16(direction.xy), packSnorm2x16(vec2(direction.z, w)));
}

vec3 offset_at(uint first) {
    return vec3(offsets[first], offsets[first + 1], offsets[first + 2]);
}

void main() {
    uint groups = (batch.vertex_count + GROUP_SIZE - 1) / GROUP_SIZE;
    uint index = gl_WorkGroupID.x % groups * GROUP_SIZE + gl_LocalInvocationID.x;
    SkinJob job = jobs[batch.first_job + gl_WorkGroupID.x / groups];
    if (index >= batch.vertex_count) {
        return;
    }
    ShapeVertex vertex = rest[index];
    vec3 position = vec3(vertex.x, vertex.y, vertex.z), normal = unpack_direction(vertex.normal).xyz;
    vec4 tangent = unpack_direction(vertex.tangent);
    float height = dot(vec4(position, 1.0), job.height_plane);

    for (uint entry = job.first_morph; morphs[entry].weight != 0.0; entry++) {
        uint first = (morphs[entry].target * batch.vertex_count + index) * 6;
        position += offset_at(first) * morphs[entry].weight;
        normal += offset_at(first + 3) * morphs[entry].weight;
    }
    if (job.is_skinned != 0) {
        uvec4 joint = job.first_joint + ((skin[index].joints.xxyy >> uvec4(0, 16, 0, 16)) & 0xffff);
        vec4 weight = vec4(unpackUnorm2x16(skin[index].weights.x), unpackUnorm2x16(skin[index].weights.y));
        weight /= max(dot(weight, vec4(1.0)), 1e-6);
        mat3x4 bend = joints[joint.x] * weight.x + joints[joint.y] * weight.y;
        if (weight.z + weight.w > 0.0) {
            bend += joints[joint.z] * weight.z + joints[joint.w] * weight.w;
        }
        position = vec4(position, 1.0) * bend;
        normal = vec4(normal, 0.0) * bend;
        tangent.xyz = vec4(tangent.xyz, 0.0) * bend;
    }
    posed[gl_WorkGroupID.x / groups * batch.vertex_count + index] =
        ShapeVertex(position.x, position.y, position.z, height, pack_direction(normal, 0.0), pack_direction(tangent.xyz, tangent.w));
}
