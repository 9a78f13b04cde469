#pragma once

#include <map>

#include "gl/program.h"
#include "pipeline/draw_list.h"

// The sky on the GPU: its cube map, and the box that shows it.

namespace pinhole {

class Gpu;

class SkyBox {
 public:
  /// Binds the list's sky for the program in use. `rough` asks for the blurred levels too.
  void bind(gl::Program& program, const DrawList& list, bool rough);

  /// Draws the inner side of a cube around the origin of `view`, behind all that is drawn later.
  void draw(Gpu& gpu, const DrawList& list, const Mat4& projection, const Mat4& view, bool dropTranslation,
            const ShaderEdits& edits);

 private:
  struct Cube {
    gl::Texture texture;
    bool rough = false;
  };

  std::map<std::pair<Sky, bool>, Cube> cubes_;  ///< By `shading.srgb` too, without which the sky is not decoded.
  std::optional<std::pair<gl::VertexArray, gl::Buffer>> box_;
};

}  // namespace pinhole
