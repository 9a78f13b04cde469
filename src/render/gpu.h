#pragma once

#include "gl/state.h"
#include "overlay/drawing.h"
#include "render/gpu_mesh.h"
#include "render/programs.h"
#include "render/shadow_maps.h"
#include "render/sky_box.h"

// What all views share on the GPU, and the single draw calls that they are made of.

namespace pinhole {

/// From where, and into which pixels, a list is drawn.
struct DrawView {
  Mat4 projection;
  Mat4 view;
  glm::ivec2 size;
  std::optional<Rect> scissor;
  bool multisampled = false;
  bool reducedQuality = false;  ///< It is one frame of a motion, and has to be quick.
  bool simplify = false;        ///< Levels of detail may be drawn.
  bool timed = false;           ///< Its time is on show, so every triangle is sent.
  double smallestW = 0;         ///< Where `view` gives a smaller w, the observer cuts things away.
};

/// The matrices by which a vertex shader multiplies, last to first.
struct Transforms {
  Mat4 projection{1};
  Mat4 view{1};
  Mat4 world{1};
};

/// Programs, and copies of meshes and images. It is only a cache, and is built anew when the context is lost.
class Gpu {
 public:
  Programs programs;
  Traffic traffic;
  ShadowMaps shadowMaps;
  SkyBox skyBox;
  TriangleSelector selector{Rasterizer{gl::isSoftware(), gl::subpixel(), gl::hasStandardSamples()}};

  GpuMesh& meshOf(const Instance& instance);
  /// Binds it to unit 0, and returns its name.
  GLuint bindTexture(const std::shared_ptr<const Texture>& texture, const Texturing& settings) {
    return bind({.texture = texture}, settings, false);
  }
  /// The same with a map's own sampler. Under `shading.srgb`, the sampler decodes one that holds colours.
  GLuint bindMap(const TextureMap& map, const DrawList& list, bool isColor);
  /// Frees the copies of what no longer exists.
  void sweep();

  /// Sets the uniforms of the lights and the viewer, relative to the origin of the draw's instance.
  static void setLights(gl::Program& program, const DrawList& list, const Draw& draw);
  /// Sets the uniforms of the draw's material and of its techniques, and binds their textures.
  void setMaterial(gl::Program& program, const DrawList& list, const Draw& draw);

  /// Applies the draw's state and draws its primitives, with the program in use, which has these transforms.
  void draw(const DrawList& list, const DrawView& view, const Draw& draw, const Transforms& transforms);

  /// Draws a quad with a program made from quad.vert. The corners are in clip space.
  void drawQuad(gl::Program& program, const std::array<glm::vec4, 4>& corners, const Vec4& uvRange = {0, 0, 1, 1});
  void fillViewport(gl::Program& program, const Vec4& uvRange = {0, 0, 1, 1});

  /// Draws fills, then strokes, over a viewport of that size.
  void drawMarks(const Drawing& drawing, glm::ivec2 size, bool depthTested);

 private:
  template <class Source, class Copy>
  using Copies = std::map<std::weak_ptr<const Source>, Copy, std::owner_less<>>;

  GLuint bind(const TextureMap& map, const Texturing& settings, bool srgb);

  Copies<Surface, GpuMesh> meshes_;
  std::array<Copies<Texture, gl::Texture>, 2> textures_;  ///< As they are, and decoded from sRGB.
  gl::VertexArray noAttributes_;
  gl::VertexArray strokeArray_;
  gl::Buffer strokeBuffer_;
};

gl::State glStateOf(const DrawState& state);

ShaderVariant variantOf(const DrawList& list, const Draw& draw);

/// Whether the draw is worth a program without highlights. One more program delays a first picture, so only those
/// that have to be quick get it.
bool drawsMatte(const DrawList& list, const DrawView& view, const Draw& draw);

}  // namespace pinhole
