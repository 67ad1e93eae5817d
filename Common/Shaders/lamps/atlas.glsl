// The lookup stage with lamps. Each face of a lamp's cube has a tile of the atlas, or one for each of its quarters. A
// narrow spot light has just one. shadow/lamps/LampAtlas.cpp writes the buffer.
#include "list.glsl"

#define HAS_LAMP_ATLAS

// Thirteen texels for each light, and then six for each tile. A light's first holds how much of it is left by the
// budget, and whether it is a cube. Each face then has the four slots of its quarters, and those from before its last
// change of size. A slot is where its tile's texels start, plus half of the weight that the earlier tile still has.
uniform samplerBuffer gLampTiles;
const float kNoMap = 0.0;    // nothing that it lights is seen, so it is dark
const float kNoCaster = 1.0; // nothing is in its way

float SlotOf(int light, vec3 fromLamp, int earlier)
{
    bool isCube = texelFetch(gLampTiles, 13 * light).y > 0.0;
    int face = isCube ? CubeFace(fromLamp) : 0;
    vec2 across = face < 2 ? fromLamp.yz : face < 4 ? fromLamp.zx : fromLamp.xy;
    return texelFetch(gLampTiles, 13 * light + 1 + 2 * face + earlier)[int(across.x > 0.0) + 2 * int(across.y > 0.0)];
}

LightView ViewOfTile(int at)
{
    return LightView(mat4(texelFetch(gLampTiles, at), texelFetch(gLampTiles, at + 1), texelFetch(gLampTiles, at + 2),
                          texelFetch(gLampTiles, at + 3)),
                     texelFetch(gLampTiles, at + 4), texelFetch(gLampTiles, at + 5).xy);
}

// The surface's position is measured from the lamp.
ShadowPoint FindOnTile(int at, Surface surface)
{
    return FindOnView(ViewOfTile(at), int(texelFetch(gLampTiles, at + 5).z), surface);
}

float LampVisibility(int light, Surface surface, vec3 toLight)
{
    Lamp lamp = LampAt(light);
    bool isReached = RangeFade(lamp, surface.position) > 0.0 &&
                     (lamp.type == kPoint || dot(-toLight, lamp.light.direction) >= lamp.light.cone.x);
    surface.position -= lamp.light.position;

    // Most pixels leave this loop after one iteration. Just after a change of size, it takes two.
    float visibility = 0.0;
    float left = 1.0;
    int earlier = 0;
    do {
        float slot = SlotOf(light, surface.position, earlier++);
        float weight = left - 2.0 * fract(slot);
        float filtered = FilterShadow(FindOnTile(int(slot), surface));
        visibility += weight * (floor(slot) > kNoCaster ? filtered : floor(slot));
        left = 2.0 * fract(slot);
    } while (left > 0.0 && earlier < 2);
    if (lamp.radius < 0.0) {
        return 1.0;
    }
    return isReached && !FacesAway(surface, toLight) ? visibility * texelFetch(gLampTiles, 13 * light).x : 0.0;
}

float LightVisibility(int light, Surface surface, vec3 toLight)
{
    surface = WithMeshNormal(surface);
    surface.position += LiftInLoop(light, surface, toLight) * surface.faceNormal;
    int sun = min(SunOf(light), SHADOW_COUNT);
    if (sun < 0) {
        return LampVisibility(light, surface, toLight);
    }
    surface.position += gEyeOffset;
    return FocusedVisibility(kShadowLayout[sun].x, kShadowLayout[sun].y, kShadowTiles[sun], gCascadeReach[sun], surface,
                             toLight);
}
