// A visibility stage that reads what the earlier passes have found.
uniform sampler2D gPositions;
uniform sampler2D gVisibility;
uniform mat4 gClipFromEye; // from camera-relative space

// With multisampling, a pixel on an outline shows two surfaces, but only the one at its centre has traced rays. So
// take the pixel nearby whose point is closest to this fragment's.
float LightVisibility(int light, Surface surface, vec3 toLight)
{
    ivec2 size = textureSize(gPositions, 0);
    vec4 clip = gClipFromEye * vec4(surface.position, 1.0);
    ivec2 here = clamp(ivec2((0.5 * clip.xy / clip.w + 0.5) * vec2(size)), ivec2(0), size - 1);

    // Away from outlines, this pixel's own point is the right one, and there is no need to search.
    ivec2 best = here;
    float smallestGap = distance(texelFetch(gPositions, here, 0).xyz, surface.position);
    float closeEnough = 1e-5 * length(surface.position);
    for (int i = 0; i < 9 && smallestGap > closeEnough; ++i) {
        ivec2 pixel = clamp(here + ivec2(i % 3, i / 3) - 1, ivec2(0), size - 1);
        float gap = distance(texelFetch(gPositions, pixel, 0).xyz, surface.position);
        best = gap < smallestGap ? pixel : best;
        smallestGap = min(gap, smallestGap);
    }
    return texelFetch(gVisibility, best, 0).r;
}
