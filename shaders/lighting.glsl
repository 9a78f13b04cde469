// The lighting equation at a point P with unit normal N, in world space.
uniform vec3 ka, kd, ks;
uniform float shininess;
uniform vec3 ambientLight;
uniform vec3 lightColor[4];
uniform vec4 lightPosition[4];  // w = 0 for a directional light

void lighting(vec3 P, vec3 N, vec3 V, out vec3 ambient, out vec3 diffuse, out vec3 specular) {
  ambient = ambientLight * ka;
  diffuse = specular = vec3(0.0);
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 L = normalize(lightPosition[i].xyz - P * lightPosition[i].w);
    float NdotL = dot(N, L);
    if (NdotL > 0.0) {
      vec3 R = 2.0 * NdotL * N - L;
      diffuse += lightColor[i] * kd * NdotL;
      specular += lightColor[i] * ks * pow(max(dot(R, V), 0.0), shininess);
    }
  }
}
