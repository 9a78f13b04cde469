// Takes the place of lighting.glsl where a light fades or casts a mapped shadow, or the highlight is Blinn's.
#include "incoming.glsl"

uniform vec3 ka, kd, ks;
uniform float shininess;
uniform vec3 ambientLight;

void lighting(vec3 P, vec3 N, vec3 V, out vec3 ambient, out vec3 diffuse, out vec3 specular) {
  ambient = ambientLight * ka;
  diffuse = specular = vec3(0.0);
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 L = normalize(lightPosition[i].xyz - P * lightPosition[i].w);
    vec3 R = reflect(-L, N);
    vec3 H = normalize(L + V);
    float NdotL = dot(N, L), RdotV = dot(R, V), NdotH = dot(N, H);
    vec3 light = incoming(i, P, N, L);
    if (NdotL > 0.0) {
      diffuse += light * kd * NdotL;
      specular += light * ks * pow(max(BLINN ? NdotH : RdotV, 0.0), shininess);
    }
  }
}
