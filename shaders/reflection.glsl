// Environment mapping: a mirror shows the sky in the reflected direction. Pinhole calls this after main.
uniform highp samplerCube sky;
uniform float skyIntensity, reflectivity;

void reflectSky(vec3 normal, vec3 toEye, inout vec3 color) {
  vec3 N = normalize(normal);
  vec3 V = normalize(toEye);
  vec3 reflected = 2.0 * dot(N, V) * N - V;
  vec3 seen = skyIntensity * textureLod(sky, reflected, 0.0).rgb;  // the largest component picks the face
  color = mix(color, seen, reflectivity);
}
