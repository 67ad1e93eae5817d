// What the vertex shaders of both passes start from. Each stage is a function that a file of yours can replace.
#include "vertex.glsl"

struct ModelVertex {
    vec3 position; // model space, like the normal
    vec3 normal;
    vec2 texCoord;
    vec4 color;
};

#pragma stage(deform)
// Object::deform moves a vertex here, in both passes. It may declare uniforms, attributes and outputs.
ModelVertex Deform(ModelVertex vertex)
{
    return vertex;
}
#pragma end_stage

#pragma stage(pose)
// An animated model has model/posed.glsl here.
ModelVertex Pose(ModelVertex vertex)
{
    return vertex;
}
#pragma end_stage

ModelVertex GetVertex()
{
    return Deform(Pose(ModelVertex(Position, Normal, TexCoord, Color)));
}
