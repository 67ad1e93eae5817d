#version 330 core
// One direction of a joint bilateral filter: a Gaussian blur that leaves out the pixels of other surfaces.
#ifndef GUIDED
#define GUIDED 1
#endif

uniform sampler2D gPositions;
uniform sampler2D gNormals;
uniform sampler2D gVisibility;
uniform vec2 gDirection; // (1, 0) or (0, 1)
uniform float gWidth;    // the Gaussian's standard deviation, in pixels

out float Blurred;

bool IsSameSurface(vec3 position, vec3 normal, ivec2 there)
{
    float height = dot(texelFetch(gPositions, there, 0).xyz - position, normal); // above this pixel's plane
    float facing = dot(texelFetch(gNormals, there, 0).xyz, normal);
    return abs(height) < 0.002 * length(position) && facing > 0.9;
}

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec3 position = texelFetch(gPositions, here, 0).xyz;
    vec3 normal = texelFetch(gNormals, here, 0).xyz;
    ivec2 last = textureSize(gVisibility, 0) - 1;
    int reach = int(2.5 * gWidth);

    float sum = texelFetch(gVisibility, here, 0).r;
    float weights = 1.0;
    for (int k = -reach; k < reach; ++k) {
        int i = k < 0 ? k : k + 1; // skips 0: this pixel is already in the sum
        ivec2 there = clamp(here + i * ivec2(gDirection), ivec2(0), last);
        if (GUIDED == 0 || IsSameSurface(position, normal, there)) {
            float weight = exp(-0.5 * float(i * i) / (gWidth * gWidth));
            sum += weight * texelFetch(gVisibility, there, 0).r;
            weights += weight;
        }
    }
    Blurred = sum / weights;
}
