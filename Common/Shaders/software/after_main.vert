// Sends values that are the same for a whole draw to the fragment shader, as flat outputs.
#undef main

#if CARRIES_LIGHT
layout(std140) uniform LightBlock
{
    vec4 gLightValues[6];
};
flat out vec4 vLightValues[6];
#endif

#if CARRIES_VIEWS
uniform vec4 gViewRows[3 * VIEW_ROWS];
flat out vec4 vViewRows[3 * VIEW_ROWS];
#endif

void main()
{
    OwnMain();
#if CARRIES_LIGHT
    vLightValues = gLightValues;
#endif
#if CARRIES_VIEWS
    vViewRows = gViewRows;
#endif
}
