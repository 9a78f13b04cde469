// A tangent lies in the surface, so it goes by L, as an edge does. Pinhole calls this after main.
layout(location = 7) in vec4 tangent;  // the way in which s rises; w = -1 where the coordinates are mirrored

uniform mat3 tangentMatrix;
uniform float mirroring;  // -1 where L or the texture's repeat mirrors

out vec4 vTangent;

void passTangent() {
  vTangent = vec4(normalize(tangentMatrix * tangent.xyz), NEVER_FLIP ? 1.0 : tangent.w * mirroring);
}
