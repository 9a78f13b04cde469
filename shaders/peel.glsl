// Depth peeling: keeps only the fragments between two depth images. Pinhole adds it to the shaders of translucent surfaces.
uniform highp sampler2D pinhole_nearBound, pinhole_farBound;
uniform int pinhole_nearTest;  // 0: none; 1: keep z >= the bound; 2: keep z > the bound
uniform int pinhole_farTest;   // 0: none; 1: keep z < the bound

void pinhole_peel(float z) {
  float nearBound = texelFetch(pinhole_nearBound, ivec2(gl_FragCoord.xy), 0).r;
  float farBound = texelFetch(pinhole_farBound, ivec2(gl_FragCoord.xy), 0).r;
  if (pinhole_nearTest == 1 && z < nearBound || pinhole_nearTest == 2 && z <= nearBound) discard;
  if (pinhole_farTest == 1 && z >= farBound) discard;
  gl_FragDepth = z;  // so that what is stored is exactly what later passes compare
}
