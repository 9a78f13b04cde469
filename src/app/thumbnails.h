#pragma once

#include "app/figure.h"

// Small pictures of a lesson's steps, as textures for the overview.

namespace pinhole {

/// Each shows its step as it first appears, without what its question holds back. They need a current context.
class Thumbnails {
 public:
  /// A texture's name, or 0 while there is none. Asking for one is what has it drawn.
  unsigned textureOf(std::size_t step, glm::ivec2 size);
  /// Whether one that was asked for is still to be drawn.
  bool pending() const { return !wanted_.empty(); }
  /// Draws some of those, for about a tenth of a second. Call it between frames.
  void drawSome(const Document& document, AssetStore& assets, bool light);

 private:
  void drawNext(const Document& document, AssetStore& assets, bool light);

  glm::ivec2 size_{0};
  std::set<std::size_t> wanted_;
  std::map<std::size_t, std::optional<gl::Target>> drawn_;  ///< Empty for a step that cannot be drawn.
  std::optional<Figure> figure_;
};

}  // namespace pinhole
