#version 450
// Bends each vertex once a frame, for every pass that draws it.

layout(local_size_x = GROUP_SIZE) in;

struct ShapeVertex {
    float x, y, z;
    float height;
    uvec2 normal;  // four signed 16-bit fractions
};

struct SkinVertex {
    uvec2 joints;  // four 16-bit indices
    uvec2 weights;  // four 16-bit fractions
};

layout(binding = SLOT_PASS_BUFFER) readonly buffer Rest { ShapeVertex rest[]; };
layout(binding = SLOT_PASS_BUFFER + 1) readonly buffer Weights { SkinVertex skin[]; };
layout(binding = SLOT_PASS_BUFFER + 2) readonly buffer Joints { mat3x4 joints[]; };  // by rows
layout(binding = SLOT_PASS_BUFFER + 3) writeonly buffer Posed { ShapeVertex posed[]; };

layout(push_constant) uniform SkinConstants {
    uint vertex_count;
    uint first_vertex;
    uint first_joint;
    float model_height;
} job;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= job.vertex_count) {
        return;
    }
    ShapeVertex vertex = rest[index];
    uvec4 joint = job.first_joint + ((skin[index].joints.xxyy >> uvec4(0, 16, 0, 16)) & 0xffff);
    vec4 weight = vec4(unpackUnorm2x16(skin[index].weights.x), unpackUnorm2x16(skin[index].weights.y));
    weight /= max(dot(weight, vec4(1.0)), 1e-6);
    mat3x4 bend = joints[joint.x] * weight.x + joints[joint.y] * weight.y + joints[joint.z] * weight.z + joints[joint.w] * weight.w;

    vec3 position = vec4(vertex.x, vertex.y, vertex.z, 1.0) * bend;
    vec3 normal = normalize(vec4(unpackSnorm2x16(vertex.normal.x), unpackSnorm2x16(vertex.normal.y).x, 0.0) * bend);
    uvec2 packed_normal = uvec2(packSnorm2x16(normal.xy), packSnorm2x16(vec2(normal.z, 0.0)));
    posed[job.first_vertex + index] = ShapeVertex(position.x, position.y, position.z, vertex.y / job.model_height, packed_normal);
}
