// Joints and morph targets can be more than uniforms hold, so they come in textures of floats, row after row.
uniform highp sampler2D poseData;

vec4 fetchData(highp sampler2D data, int index) {
  int width = textureSize(data, 0).x;
  return texelFetch(data, ivec2(index % width, index / width), 0);
}

mat3 fetchPoseMatrix(int i) {
  return mat3(fetchData(poseData, i).xyz, fetchData(poseData, i + 1).xyz, fetchData(poseData, i + 2).xyz);
}
