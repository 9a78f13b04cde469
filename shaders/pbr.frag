// glTF's metallic-roughness model, at each fragment.
#include "microfacets.glsl"
#include "incoming.glsl"
#include "sky_light.glsl"

in vec3 vPosition, vNormal, vToEye, vColor;
in vec2 vUv;

uniform sampler2D image;
uniform vec3 kd, ambientLight;
uniform float metallic, roughness, occlusion, opacity;
uniform vec3 shown;  // 1 or 0, for the ambient, the diffuse and the specular term

out vec4 fragColor;

void main() {
  vec3 N = normalize(vNormal);
  vec3 V = normalize(vToEye);
  vec3 base = kd * (TEXTURED ? vColor * texture(image, vUv).rgb : vColor);
  Surface surface = Surface(base, metallic, max(roughness, 0.0525));  // a perfect mirror's highlight has no size

  vec3 ambient = shown.x * occlusion * (ENVIRONMENT ? skyLight(surface, N, V) : ambientLight * base);
  vec3 diffuse = vec3(0.0), specular = vec3(0.0);
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 L = normalize(lightPosition[i].xyz - vPosition * lightPosition[i].w);
    float NdotL = dot(N, L);
    vec3 light = incoming(i, vPosition, N, L), scattered, mirrored;
    brdf(surface, N, V, L, scattered, mirrored);
    vec3 irradiance = PI * light * max(NdotL, 0.0);  // so that a light of 1 makes matt white paper 1
    diffuse += shown.y * irradiance * scattered;
    specular += shown.z * irradiance * mirrored;
  }
  fragColor = vec4(ambient + diffuse + specular, opacity);
}
