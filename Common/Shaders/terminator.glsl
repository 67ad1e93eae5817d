// A draw sets this for an object with no smooth surface, which has nothing to lift.
#ifndef FLAT_SHADED
#define FLAT_SHADED 0
#endif

// A normal map changes how a surface is shaded, and never what shadows it. So the shadow test gets the mesh's own
// normal. A shader that makes its Surface by itself has to pass that normal.
Surface WithMeshNormal(Surface surface)
{
#ifdef HAS_MESH_INPUTS
    surface.normal = normalize(dot(vNormal, surface.faceNormal) < -0.01 ? -vNormal : vNormal);
#endif
    return surface;
}

// How far the position moves while the normal turns by a radian.
float RadiusOfCurvature(Surface surface)
{
#if defined(FRAGMENT_SHADER) && !FLAT_SHADED
    vec2 moved = vec2(length(dFdx(surface.position)), length(dFdy(surface.position)));
    vec3 normal = WithMeshNormal(surface).normal;
    vec2 turned = vec2(length(dFdx(normal)), length(dFdy(normal)));
    float angle = max(turned.x, turned.y);
    return angle > 1e-6 ? min(moved.x, moved.y) / max(angle, 1e-4) : 0.0; // a normal that never turns tells of no curve
#else
    return 0.0;
#endif
}

// The terminator is where a surface turns away from the light. Smooth shading draws it as a curve, but the flat
// triangles shadow each other there in steps. So a point that is shaded as lit, on a triangle that is not, is tested
// from a little higher up: about where the curved surface would be.
float LiftOnCurve(float radius, Surface surface, vec3 toLight)
{
    float shaded = dot(WithMeshNormal(surface).normal, toLight);
    float faceted = dot(surface.faceNormal, toLight);
    return shaded > 0.0 && faceted < 0.05
               ? 0.5 * radius * clamp(min(0.05 - faceted, 4.0 * (shaded - faceted)), 0.0, 0.4)
               : 0.0;
}

float TerminatorLift(Surface surface, vec3 toLight)
{
    return LiftOnCurve(RadiusOfCurvature(surface), surface, toLight);
}
