// The lighting equation, in world space. Gouraud shading calls it for each vertex, Phong shading for each fragment.

// Light times material is the same all over a surface, so it is multiplied once, on the CPU.
uniform vec3 ambientProduct;      // the ambient light * ka
uniform vec3 diffuseProduct[4];   // each light's colour * kd
uniform vec3 specularProduct[4];  // each light's colour * ks
uniform float shininess;

uniform vec4 lightPosition[4];  // with w = 0, the unit direction to the light; DISTANT if all are such
uniform vec4 eye;  // with w = 0, the direction to the viewer under a parallel projection

struct Lit {
  vec3 body;       // ambient + diffuse, which the texture tints
  vec3 highlight;  // specular
};

// normalize(), but a zero vector stays zero.
vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

Lit lighting(vec3 P, vec3 N) {
  vec3 V = unit(eye.xyz - P * eye.w);
  Lit lit = Lit(ambientProduct, vec3(0.0));
  for (int i = 0; i < LIGHTS; ++i) {
    vec3 L = DISTANT ? lightPosition[i].xyz : unit(lightPosition[i].xyz - P * lightPosition[i].w);
    float NdotL = dot(N, L);
    if (NdotL > 0.0) {
      vec3 R = 2.0 * NdotL * N - L;
      lit.body += diffuseProduct[i] * NdotL;
      // pow(0, 0) is undefined in GLSL; the equation takes it as 1.
      float RdotV = dot(R, V);
      lit.highlight += specularProduct[i] * (RdotV > 0.0 ? pow(RdotV, shininess) : float(shininess == 0.0));
    }
  }
  return lit;
}
