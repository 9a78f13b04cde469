// Shadow mapping: a point is lit if the light saw nothing nearer in its direction.
uniform highp sampler2D shadowMap;  // the depths that the light saw
uniform mat4 lightMatrix;           // the light's projection * view
uniform int shadowLight;
uniform float shadowBias;    // how far P moves towards the light
uniform float normalOffset;  // or off its surface, for each unit of the light's w

float unshadowed(vec3 P, vec3 N, vec3 L) {
  vec3 moved = P + shadowBias * L + normalOffset * (lightMatrix * vec4(P, 1.0)).w * N;
  vec4 lightClip = lightMatrix * vec4(moved, 1.0);
  vec3 onMap = lightClip.xyz / lightClip.w * 0.5 + 0.5;
  float size = float(textureSize(shadowMap, 0).x);
  vec2 fromCentre = abs(onMap.xy - 0.5) * size;
  if (lightClip.w <= 0.0 || max(fromCentre.x, fromCentre.y) >= size / 2.0 - float(PCF)) return 1.0;

  float depth = min(onMap.z, 1.0), passed = 0.0, depths = 0.0;
  for (int y = -PCF; y <= PCF; ++y) {
    for (int x = -PCF; x <= PCF; ++x) {
      float stored = texelFetch(shadowMap, ivec2(onMap.xy * size) + ivec2(x, y), 0).r;
      passed += float(depth <= stored);
      depths += stored;
    }
  }
  float taps = float((2 * PCF + 1) * (2 * PCF + 1));
  float lit = FILTER_DEPTHS ? float(depth <= depths / taps) : passed / taps;
  return lit;
}
