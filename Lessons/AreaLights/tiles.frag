#version 330 core
// One fragment for each tile of 4 x 4 pixels: 1 if the scouts in and around the tile disagree, or else 0.
#ifndef ADAPTIVE
#define ADAPTIVE 1
#endif

uniform sampler2D gNewRays; // red where a scout has reached the lamp, and green where it was blocked

out float IsPenumbra;

void main()
{
    vec2 center = 4.0 * gl_FragCoord.xy;
    vec2 size = vec2(textureSize(gNewRays, 0));

    // A linear read at a corner gives the mean of the four pixels there, so 16 reads cover 8 x 8 pixels.
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 corner = center + 2.0 * vec2(i % 4, i / 4) - 3.0;
        sum += textureLod(gNewRays, corner / size, 0.0).rg;
    }
    bool scoutsDisagree = sum.r > 0.0 && sum.g > 0.0;
    IsPenumbra = scoutsDisagree || ADAPTIVE == 0 ? 1.0 : 0.0;
}
