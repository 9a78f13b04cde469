// A surface of tiny mirrors over a matt body, as glTF defines it. Only mirrors that face H send L into V.
const float PI = 3.14159265;

struct Surface { vec3 base; float metallic, roughness; };

// GGX: how densely the mirrors' normals lie around H.
float distribution(float NdotH, float a2) {
  float spread = NdotH * NdotH * (a2 - 1.0) + 1.0;
  return a2 / (PI * spread * spread);
}

// Smith: the share of them that the light and the eye both see, over 4 (N.L) (N.V).
float visibility(float NdotL, float NdotV, float a2) {
  return 1.0 / (NdotL + sqrt(a2 + (1.0 - a2) * NdotL * NdotL)) / (NdotV + sqrt(a2 + (1.0 - a2) * NdotV * NdotV));
}

// Schlick: the share that a mirror reflects, from f0 head on to 1 at a grazing angle.
vec3 fresnel(vec3 f0, float VdotH) {
  float away = 1.0 - VdotH;
  return f0 + (1.0 - f0) * (away * away * away * away * away);
}

void brdf(Surface surface, vec3 N, vec3 V, vec3 L, out vec3 scattered, out vec3 mirrored) {
  vec3 H = (L + V) / max(length(L + V), 1e-9);
  float NdotH = dot(N, H), VdotH = dot(V, H);
  float alpha = surface.roughness * surface.roughness;
  float D = NdotH > 0.0 ? distribution(NdotH, alpha * alpha) : 0.0;
  float Vis = visibility(abs(dot(N, L)), abs(dot(N, V)), alpha * alpha);
  vec3 F = fresnel(mix(vec3(0.04), surface.base, surface.metallic), VdotH);
  mirrored = D * Vis * F;
  scattered = (1.0 - surface.metallic) * (1.0 - fresnel(vec3(0.04), VdotH)) * surface.base / PI;
}
