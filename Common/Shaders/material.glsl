// What a Mesh says of the part that it is drawing. It sets these switches too, and the compiler drops the code that
// they turn off.
#ifndef TEXTURED
#define TEXTURED 0
#endif
#ifndef CUT_OUT
#define CUT_OUT 0
#endif
#ifndef GLOSSY
#define GLOSSY 0
#endif
#ifndef FACE_SIDE
#define FACE_SIDE 1 // -1 in a mirrored view
#endif

struct Material {
    vec4 color;
    vec3 specular;
    float shininess;
    float alphaCutoff;
    float textureRepeat;
};

layout(std140) uniform MaterialBlock
{
    Material gMaterial; // each material has a buffer with these values
};
uniform sampler2D gColorMap;

// Linear colour and alpha; white if there is no texture.
vec4 TextureColor(vec2 repeatedTexCoord)
{
#if TEXTURED
    return texture(gColorMap, repeatedTexCoord);
#else
    return vec4(1.0);
#endif
}

vec4 MaterialColor(vec2 texCoord, vec4 vertexColor)
{
    return gMaterial.color * vertexColor * TextureColor(texCoord * gMaterial.textureRepeat);
}
