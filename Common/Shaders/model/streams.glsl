// The further vertex attributes of an imported model, on their way to model/appearance.glsl.
layout(location = 10) in vec4 ModelTangent; // w is -1 where the texture is mirrored, and otherwise 1
layout(location = 11) in vec2 ModelSecondTexCoord;

out vec4 vModelTangent; // model space
out vec2 vModelSecondTexCoord;
