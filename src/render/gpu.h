#pragma once

#include "gl/state.h"
#include "overlay/drawing.h"
#include "render/gpu_mesh.h"
#include "render/preparer.h"
#include "render/programs.h"

namespace pinhole {

/// What every pass shares: programs, the GPU's copies of meshes and images, and the small draws they all need.
/// It is only a cache, and is built anew when the context is lost.
class Gpu {
 public:
  Programs programs;
  Traffic traffic;
  Rasterizer rasterizer{gl::isSoftware(), gl::subpixel(), gl::hasStandardSamples()};
  const Preparer* preparer = nullptr;  ///< Without one, no mesh is prepared.

  GpuMesh& meshOf(const Instance& instance);
  /// With the program in use and the state applied, by the quickest way that is allowed.
  void drawTriangles(const Pass& pass, const Draw& draw);
  void bindTexture(const std::shared_ptr<const Texture>& texture, const Texturing& settings);

  /// Frees the copies of what no longer exists.
  void sweep();

  /// Sets the uniforms of lighting.glsl.
  static void setLighting(gl::Program& program, const Frame& frame, const ResolvedMaterial& paint);
  /// Sets kd, the opacity and the texture.
  void setMaterial(gl::Program& program, const ResolvedMaterial& paint, const Texturing& settings);

  /// Draws a quad with a program made from quad.vert. The corners are in clip space.
  void drawQuad(gl::Program& program, const std::array<glm::vec4, 4>& corners, const Vec4& uvRange = {0, 0, 1, 1});
  void fillViewport(gl::Program& program, const Vec4& uvRange = {0, 0, 1, 1});

  /// Draws fills, then strokes, over a viewport of that size.
  void draw(const Drawing& drawing, glm::ivec2 size, bool depthTested);

  /// Draws the frame's planar shadow.
  void drawShadow(const Pass& pass, double smallestW, bool depthTest);

 private:
  template <class Source, class Copy>
  using Copies = std::map<std::weak_ptr<const Source>, Copy, std::owner_less<>>;

  Copies<Surface, GpuMesh> meshes_;
  Copies<Texture, gl::Texture> textures_;
  gl::VertexArray noAttributes_;
  gl::VertexArray strokeArray_;
  gl::Buffer strokeBuffer_;
};

/// The switches for drawing a paint on that instance.
Switches switchesOf(const Frame& frame, const Instance& instance, const ResolvedMaterial& paint);

/// The paint of a model's lines and points, which have no normals or texture coordinates.
ResolvedMaterial linePaintOf(const Instance& instance);

}  // namespace pinhole
