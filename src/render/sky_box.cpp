#include "render/sky_box.h"

#include "geometry/srgb.h"
#include "glsl/technique_files.h"
#include "pipeline/sky.h"
#include "render/gpu.h"
#include "render/technique_uniforms.h"

namespace pinhole {

namespace {

constexpr int kRoughLevels = 4;
/// An edited sky shader's loops end after this many passes.
constexpr int kLoopBudget = 256;
constexpr GLenum kSeamless = 0x884F;  // GL_TEXTURE_CUBE_MAP_SEAMLESS, which ES always is.

void send(CubeMap cube, int level, bool linear) {
  for (std::size_t i = 0; !linear && i < cube.texels.size(); ++i) cube.texels[i] = encodeSrgb(cube.texels[i]);
  for (std::size_t face = 0; face < 6; ++face) {
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGB9_E5, cube.side, cube.side, 0, GL_RGB, GL_FLOAT,
                 &cube.texels[face * cube.texels.size() / 6]);
  }
}

/// Twelve triangles, counter-clockwise from outside.
std::vector<glm::vec3> cubeCorners() {
  std::vector<glm::vec3> corners;
  for (int face = 0; face < 6; ++face) {
    const float side = face % 2 == 0 ? 1 : -1;
    for (const glm::vec2 at : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
      glm::vec3& corner = corners.emplace_back();
      corner[face / 2] = side;
      corner[(face / 2 + 1) % 3] = side * at.x;
      corner[(face / 2 + 2) % 3] = at.y;
    }
  }
  return corners;
}

}  // namespace

void SkyBox::bind(gl::Program& program, const DrawList& list, bool rough) {
  program.set("sky", kSkyUnit);  // Even one that is not read must not share a unit with a 2D sampler.
  program.set("skyIntensity", list.environment.intensity);
  program.set("lastSkyLevel", static_cast<double>(kRoughLevels));
  if (list.environment.sky == Sky::none) return;
  const bool linear = list.shading.srgb || rough;  // As a light it is never encoded.
  const auto [entry, fresh] = cubes_.try_emplace({list.environment.sky, linear});
  Cube& cube = entry->second;
  glActiveTexture(GL_TEXTURE0 + kSkyUnit);
  glBindTexture(GL_TEXTURE_CUBE_MAP, cube.texture.name());
  if (fresh || (rough && !cube.rough)) {
    cube.rough = rough;
    CubeMap sharp = makeSky(list.environment.sky);
    int level = 0;
    for (CubeMap& blurred : rough ? roughLevelsOf(sharp, kRoughLevels) : std::vector<CubeMap>())
      send(std::move(blurred), ++level, linear);
    send(std::move(sharp), 0, linear);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, level);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_CUBE_MAP, axis, GL_CLAMP_TO_EDGE);
    if (!gl::isEs()) glEnable(kSeamless);
  }
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, rough ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glActiveTexture(GL_TEXTURE0);
}

void SkyBox::draw(Gpu& gpu, const DrawList& list, const Mat4& projection, const Mat4& view, bool dropTranslation,
                  const ShaderEdits& edits) {
  ShaderVariant variant;
  variant.techniques.add(Technique::srgb, list.shading.srgb);
  gl::Program& program = gpu.programs.use(kSkyShaders, variant, edits);
  program.set("projection", projection);
  program.set("view", view);
  program.set("size", list.environment.size.value_or(1));
  program.set("dropTranslation", dropTranslation ? 1 : 0);
  program.set("pinhole_budget", kLoopBudget);
  bind(program, list, false);
  const bool fresh = !box_;
  if (fresh) box_.emplace();
  glBindVertexArray(box_->first.name());
  if (fresh) {
    gl::upload<glm::vec3>(GL_ARRAY_BUFFER, box_->second, cubeCorners());
    gl::attribute(0, 3);
  }
  const bool mirrored = glm::determinant(projection * view) > 0;  // A GL projection has a negative determinant.
  gl::apply({.cull = static_cast<GLenum>(mirrored ? GL_BACK : GL_FRONT), .depthWrite = false});
  glDrawArrays(GL_TRIANGLES, 0, 36);
}

}  // namespace pinhole
