// Morph targets: each adds its own offset for this vertex, times its weight.
#include "pose_data.glsl"

layout(location = 10) in float vertexIndex;

uniform highp sampler2D morphOffsets;  // for each target and vertex, the position's and the normal's
uniform int morphVertices;
uniform int firstMorph, morphCount;    // where poseData lists the targets whose weight is not 0

void morph(inout vec3 position, inout vec3 normal) {
  for (int k = 0; k < morphCount; ++k) {
    vec4 entry = fetchData(poseData, firstMorph + k);
    float weight = entry.y;
    int i = 2 * (int(entry.x) * morphVertices + int(vertexIndex));
    vec3 offset = fetchData(morphOffsets, i).xyz;
    position += weight * offset;
    normal += weight * fetchData(morphOffsets, i + 1).xyz;
  }
}
