// Follows a shadow ray through the hierarchies. Any hit will do, so the order of the nodes does not matter and there is
// no stack: a ray that misses a box skips to the node after its subtree.
#include "cut_outs.glsl"

uniform int gTracedFirstObject;
uniform int gTracedEnd;

// From `origin` to `origin + reach * direction`.
struct TracedRay {
    vec3 origin;
    vec3 direction;
    float reach;
};

// Moves `node` on, past the next leaf whose box the ray meets, and returns that leaf's item; or -1 at the end.
int NextLeaf(TracedRay ray, vec3 perUnit, inout int node, int end)
{
    int item = -1;
    while (node < end && item < 0) {
        ivec4 low = TracedInts(node);
        ivec4 high = TracedInts(node + 1);

        // The slab test: the ray is inside the box after it has entered on all axes, and before it leaves on any.
        vec3 toLow = (intBitsToFloat(low.xyz) - ray.origin) * perUnit;
        vec3 toHigh = (intBitsToFloat(high.xyz) - ray.origin) * perUnit;
        vec3 enters = min(toLow, toHigh);
        vec3 leaves = max(toLow, toHigh);
        bool meets = max(max(enters.x, enters.y), max(enters.z, 0.0)) <=
                     1.000001 * min(min(leaves.x, leaves.y), min(leaves.z, ray.reach));

        item = meets && high.w == 1 ? node + 2 : -1;
        node += meets && high.w == 0 ? 2 : low.w;
    }
    return item;
}

vec3 PerUnit(vec3 direction)
{
    return 1.0 / mix(direction, vec3(1e-25), equal(direction, vec3(0.0)));
}

// Moller and Trumbore 1997, "Fast, Minimum Storage Ray/Triangle Intersection".
bool MeetsTriangle(TracedRay ray, int triangle, out vec2 barycentric)
{
    vec3 fromCorner = ray.origin - TracedFloats(triangle).xyz;
    vec3 first = TracedFloats(triangle + 1).xyz;
    vec3 second = TracedFloats(triangle + 2).xyz;
    vec3 normal = cross(first, second);
    vec3 across = cross(ray.direction, fromCorner);
    float height = dot(fromCorner, normal);
    vec3 solved = vec3(dot(second, across), -dot(first, across), -height) / dot(ray.direction, normal);
    barycentric = solved.xy;

    // A ray that starts on the triangle's own plane, as far as floats can tell, leaves it. A little overlap between
    // neighbours lets no ray slip through an edge.
    bool startsOnIt = abs(height) <= 1e-6 * dot(abs(fromCorner) + abs(ray.origin), abs(normal));
    return !startsOnIt && solved.z > 0.0 && solved.z < ray.reach && min(solved.x, solved.y) >= -1e-6 &&
           solved.x + solved.y <= 1.0 + 1e-6;
}

bool MeetsObject(TracedRay outside, int object)
{
    mat3x4 rows = mat3x4(TracedFloats(object), TracedFloats(object + 1), TracedFloats(object + 2));
    TracedRay ray = TracedRay(vec4(outside.origin, 1.0) * rows, vec4(outside.direction, 0.0) * rows, outside.reach);
    vec3 perUnit = PerUnit(ray.direction);
    ivec4 place = TracedInts(object + 3); // where its tree starts and ends, and its materials

    for (int node = place.x; node < place.y;) {
        int triangle = NextLeaf(ray, perUnit, node, place.y);
        if (triangle < 0) {
            break;
        }
        vec2 barycentric;
        bool meets = MeetsTriangle(ray, triangle, barycentric);
#if TRACED_CUT_OUTS
        if (meets && place.z >= 0) {
            meets = !IsTracedHole(triangle, place.z, barycentric);
        }
#endif
        if (meets) {
            return true;
        }
    }
    return false;
}

bool IsBlocked(TracedRay ray)
{
    vec3 perUnit = PerUnit(ray.direction);
    for (int node = gTracedFirstObject; node < gTracedEnd;) {
        int object = NextLeaf(ray, perUnit, node, gTracedEnd);
        if (object < 0) {
            break;
        }
        if (MeetsObject(ray, object)) {
            return true;
        }
    }
    return false;
}
