#version 330 core
// Hands this frame's visibility to the blending, which mixes it into the mean.
uniform sampler2D gNewRays;

out vec4 Visibility;

void main()
{
    Visibility = texelFetch(gNewRays, ivec2(gl_FragCoord.xy), 0);
}
