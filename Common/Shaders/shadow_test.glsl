// From a surface and a light to a visibility: find the finest view that holds the point, and ask the filter.
// This file is C++ as well as GLSL: ShadowLab's probe compiles it with GLM, so a debugger can stop here.

// A light's projection.
const int kNoViews = 0;
const int kPerspective = 1;
const int kCube = 2;
const int kOrthographic = 3;

// A finer view's outermost part fades into the next view, or the step in sharpness would show.
const float kViewFade = 0.08f;

uniform float gNormalBias; // texels

// The faces are in the order +X, -X, +Y, -Y, +Z, -Z. A direction goes through the one that it points at most.
int CubeFace(vec3 fromLight)
{
    vec3 size = abs(fromLight);
    if (size.x >= size.y && size.x >= size.z) {
        return fromLight.x > 0.0f ? 0 : 1;
    }
    if (size.y >= size.z) {
        return fromLight.y > 0.0f ? 2 : 3;
    }
    return fromLight.z > 0.0f ? 4 : 5;
}

// A direction as that face sees it: to the right, up, and ahead.
vec3 SeenByFace(int face, vec3 way)
{
    float side = (face & 1) == 0 ? 1.0f : -1.0f;
    if (face < 2) {
        return vec3(side * way.z, way.y, side * way.x);
    }
    return face < 4 ? vec3(-side * way.x, -way.z, side * way.y) : vec3(-side * way.x, way.y, side * way.z);
}

// A surface in light space, where z is the depth.
struct InLightSpace {
    vec3 position;
    vec3 normal;
    bool isPerspective;
    int firstRow; // of the views that may hold it
};

// `light` is a projection, and a light's number in the ShadowSystem.
InLightSpace ToLightSpace(ivec2 light, Surface surface)
{
    int row = 7 * light.y;
    vec4 x = ViewTable(row, 0);
    vec4 y = ViewTable(row, 1);
    vec4 z = ViewTable(row, 2);
    vec4 position = vec4(surface.position, 1.0f);

    InLightSpace seen;
    seen.position = vec3(dot(x, position), dot(y, position), dot(z, position));
    seen.normal =
        vec3(dot(vec3(x), surface.faceNormal), dot(vec3(y), surface.faceNormal), dot(vec3(z), surface.faceNormal));
    seen.isPerspective = light.x != kOrthographic;
    seen.firstRow = row + 1;
    if (light.x == kCube) {
        int face = CubeFace(seen.position);
        seen.position = SeenByFace(face, seen.position);
        seen.normal = SeenByFace(face, seen.normal);
        seen.firstRow += face;
    }
    return seen;
}

// From -1 to 1 across a view.
vec2 PlaceInWindow(vec4 window, vec3 position, bool isPerspective)
{
    return vec2(position) / (isPerspective ? position.z : 1.0f) * window.x + vec2(window.y, window.z);
}

struct FoundView {
    int row;
    vec4 window;  // column 0 of that row
    float weight; // 0 if no view holds the point
    int nextRow;  // 0 if this is the coarsest
};

// The first view from `row` on that holds the point.
FoundView FindView(int row, InLightSpace seen)
{
    FoundView found;
    found.row = row;
    float inside = 0.0f;
    bool goesOn = false;
    do {
        found.window = ViewTable(found.row, 0);
        found.nextRow = kHasFinerViews ? int(found.window.w) : 0;
        vec2 away = abs(PlaceInWindow(found.window, seen.position, seen.isPerspective));
        inside = 1.0f - max(away.x, away.y);
        goesOn = inside <= 0.0f && found.nextRow > 0;
        found.row = goesOn ? found.nextRow : found.row;
    } while (goesOn);

    float transparency = kHasFinerViews ? 2.0f * fract(found.window.w) : 0.0f;
    bool isCoarse = found.nextRow == 0 || transparency > 0.0f;
    bool isHeld = inside > 0.0f && (seen.position.z > 0.0f || !seen.isPerspective); // not behind the light
    found.weight = !isHeld ? 0.0f : isCoarse ? 1.0f - transparency : min(inside / kViewFade, 1.0f);
    return found;
}

// The width of one of the view's texels at the point, in world units.
float TexelWidth(FoundView found, InLightSpace seen)
{
    return (seen.isPerspective ? seen.position.z : 1.0f) / (found.window.x * ViewTable(found.row, 1).z * gMapSize);
}

ShadowPoint FindOnView(FoundView found, InLightSpace seen)
{
    vec4 square = ViewTable(found.row, 1);
    vec4 depths = ViewTable(found.row, 2);
    float uvFromPlane = found.window.x * square.z;

    // The normal offset. A surface that faces the light squarely needs it too, since it has no slope for the depth
    // pass's bias to work with.
    vec3 position = seen.position + gNormalBias * TexelWidth(found, seen) * seen.normal;
    vec2 place = clamp(PlaceInWindow(found.window, position, seen.isPerspective), -1.0f, 1.0f);

    ShadowPoint point;
    point.uv = vec2(square) + square.z * place;
    point.layer = square.w;
    point.zNear = depths.x;
    point.zFar = depths.y;
    point.farOverNear = seen.isPerspective ? depths.y / depths.x : 1.0f;
    point.lightSize = depths.w * uvFromPlane;
    point.border = found.nextRow > 0 ? depths.z : min(depths.z, square.z * (1.0f - max(abs(place.x), abs(place.y))));

    // A perspective depth buffer holds 1 / z, and an orthographic one z, scaled. Either way, a plane in the world is
    // still a plane in (u, v, depth).
    float perDepth = 1.0f / (point.zFar - point.zNear);
    float linear = (position.z - point.zNear) * perDepth;
    point.depth = clamp(seen.isPerspective ? linear * point.zFar / position.z : linear, 0.0f, 1.0f);
    float facing = seen.isPerspective ? dot(seen.normal, position) / point.zNear / point.zFar : seen.normal.z;
    point.depthSlope = facing != 0.0f ? -vec2(seen.normal) * (perDepth / (facing * uvFromPlane)) : vec2(0.0f);
    return point;
}

// The surface itself is in the way then, which no map could show for a single sheet. The margins are for rounding,
// which would draw stripes on a face that is exactly edge-on to the light. The face normal has far more of it.
bool FacesAway(Surface surface, vec3 toLight)
{
    return dot(surface.faceNormal, toLight) <= 0.01f && dot(surface.normal, toLight) <= 1e-6f;
}

float ShadowVisibility(ivec2 light, Surface surface, vec3 toLight)
{
    if (light.x == kNoViews) {
        return 1.0f;
    }
    InLightSpace seen = ToLightSpace(light, surface);

    // Most pixels leave this loop after one iteration. Where a view fades into the next, it takes two.
    float visibility = 0.0f;
    float left = 1.0f; // the share that no view has answered for yet
    int row = seen.firstRow;
    do {
        FoundView found = FindView(row, seen);
        ShadowPoint point = FindOnView(found, seen);
        bool hasMap = found.weight > 0.0f && point.layer >= 0.0f; // a light that is over the budget has no layer
        float unanswered = left * (1.0f - found.weight);
        visibility += hasMap ? left * found.weight * FilterShadow(point) : 0.0f;
        visibility += found.nextRow == 0 ? unanswered : 0.0f; // there is no shadow outside all views
        left = found.nextRow == 0 ? 0.0f : unanswered;
        row = found.nextRow;
    } while (left > 0.0f);
    return FacesAway(surface, toLight) ? 0.0f : visibility;
}
