// The whole sky as a light on microfacets. Each level of its cube map is blurred for a rougher surface.
#include "microfacets.glsl"

uniform highp samplerCube sky;
uniform float skyIntensity, lastSkyLevel;

vec3 skyLight(Surface surface, vec3 N, vec3 V) {
  float r = surface.roughness;
  vec3 reflected = reflect(-V, N);
  vec3 seen = skyIntensity * textureLod(sky, mix(reflected, N, r * r * r * r), r * lastSkyLevel).rgb;
  vec3 around = skyIntensity * textureLod(sky, N, lastSkyLevel).rgb;

  // Karis's fit to the BRDF summed over all directions, as a scale and an offset of f0.
  vec4 fit = r * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float grazing = min(fit.x * fit.x, exp2(-9.28 * max(dot(N, V), 0.0))) * fit.x + fit.y;
  vec2 sum = vec2(-1.04, 1.04) * grazing + fit.zw;
  vec3 f0 = mix(vec3(0.04), surface.base, surface.metallic);
  vec3 once = f0 * sum.x + sum.y;

  // What the mirrors throw at each other comes out later, in all directions.
  float caught = 1.0 - sum.x - sum.y;
  vec3 meanF = f0 + (1.0 - f0) / 21.0;
  vec3 later = once * meanF * caught / (1.0 - meanF * caught);
  vec3 body = (1.0 - surface.metallic) * surface.base * (1.0 - once - later);
  return once * seen + (later + body) * around;
}
