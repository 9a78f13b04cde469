// How much of a light arrives at a point P, from the direction L.
#include "shadow_map.glsl"

uniform vec3 lightColor[4];
uniform vec4 lightPosition[4];     // w = 0 for a directional light
uniform vec3 lightAttenuation[4];  // c, l and q
uniform vec3 spotDirection[4];
uniform vec2 spotCone[4];  // the cosines of the inner and the outer angle; below -1 for no cone

vec3 incoming(int i, vec3 P, vec3 N, vec3 L) {
  vec3 light = lightColor[i];
  if (FALLOFF && lightPosition[i].w != 0.0) {
    float d = distance(lightPosition[i].xyz, P);
    float attenuation = 1.0 / max(dot(lightAttenuation[i], vec3(1.0, d, d * d)), 1e-9);
    float cosine = dot(-L, spotDirection[i]);
    float spot = clamp((cosine - spotCone[i].y) / (spotCone[i].x - spotCone[i].y), 0.0, 1.0);
    light *= attenuation * spot;
  }
  if (SHADOW_MAP && i == shadowLight) light *= unshadowed(P, N, L);
  return light;
}
