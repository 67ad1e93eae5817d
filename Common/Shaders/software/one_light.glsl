// The lights stage, for a single light that comes from after_main.vert.
flat in vec4 vLightValues[6];

Light CarriedLight()
{
    return Light(vLightValues[1].xyz, vLightValues[2].xyz, vLightValues[3].xyz, vLightValues[4].xyz,
                 vLightValues[5].xy);
}

const int kLightTypes[] = int[](LIGHT_TYPES);
#define gAmbient (vLightValues[0].xyz)
#define gLights (Light[1](CarriedLight()))
