#pragma once

#include "gl/target.h"
#include "overlay/sample_marks.h"
#include "render/gpu.h"

// The texture, with the mesh laid out on it.

namespace pinhole {

/// All that the pane's picture depends on.
struct TextureLayout {
  glm::ivec2 size{1};
  Vec3 backdrop{0};
  Texturing texturing;
  std::optional<Instance> instance;  ///< None where there is no texture to show.
  std::uint32_t material = 0;
  Vec4 uvRange{0};
  Mat4 clipFromUv{1};
  std::vector<LevelTile> tiles;  ///< If there are any, they take the place of the mesh.

  bool operator==(const TextureLayout&) const = default;
};

TextureLayout textureLayoutOf(const View& view, const ViewStyle& style);

void drawTexturePane(Gpu& gpu, const gl::Target& target, const TextureLayout& layout, const ViewStyle& style);

}  // namespace pinhole
