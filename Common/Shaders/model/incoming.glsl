// The incoming stage of a material with a normal map. The map may tilt a normal towards a light that is behind the
// surface, and one plain shadow map cannot tell the two sides of a sheet apart.
vec3 IncomingLight(int light, Surface surface, vec3 toLight)
{
    float visibility = LightVisibility(light, surface, toLight);
    float side = dot(vNormal, surface.faceNormal) < -0.01 ? -1.0 : 1.0;
    return vec3(side * dot(vNormal, toLight) > 0.0 || dot(surface.faceNormal, toLight) > 0.0 ? visibility : 0.0);
}
