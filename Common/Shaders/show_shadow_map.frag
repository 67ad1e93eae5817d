#version 330 core

in vec2 vTexCoord;

uniform sampler2DArray gDepths;
uniform float gLayer;
uniform vec3 gSquare;       // the corner and the width of the part to show
uniform float gFarOverNear; // 1 for an orthographic view

out vec4 FragColor;

void main()
{
    float stored = texture(gDepths, vec3(gSquare.xy + gSquare.z * vTexCoord, gLayer)).r;

    // Perspective depths are crowded towards 1. This linearises them: 0 at the near plane, 1 at the far one.
    float linear = stored / (gFarOverNear - stored * (gFarOverNear - 1.0));

    FragColor = stored == 1.0 ? vec4(0.03, 0.07, 0.16, 1.0) : vec4(vec3(pow(linear, 1.5)), 1.0);
}
