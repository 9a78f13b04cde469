#pragma once

#include <span>

#include "pipeline/camera_fit.h"
#include "pipeline/draw_list.h"
#include "pipeline/materials.h"
#include "pipeline/placement.h"

// A scene worked out for one view.

namespace pinhole {

struct PickingTrace;
struct PixelTrace;
enum class TriangleFate : std::uint8_t;

/// For each instance, the fate of each of its triangles.
using Fates = std::vector<std::vector<TriangleFate>>;

/// The draw list, and what the panels and overlays need besides.
struct Frame : DrawList {
  Scene scene;
  glm::ivec2 size{1};  ///< Of the view.
  Rect viewport;       ///< The letterboxed picture within it.
  /// The pixels that window coordinates and the probe count in. The scene fixes them, whatever the view's size: they
  /// are the coarse grid's, or those of a picture 720 rows high.
  glm::ivec2 windowSize{1};
  Bounds bounds;  ///< Around the objects, without the ground.
  double groundHeight = 0;
  std::vector<std::string> notices;
  std::shared_ptr<const PixelTrace> probe;      ///< Set while `probe.show` is.
  std::shared_ptr<const PickingTrace> picking;  ///< Set while `picking.show` is.
  std::shared_ptr<const Fates> fates;           ///< Set while `show.fates` is.

  const DrawList& drawList() const { return *this; }

  /// The object's first instance, or null.
  const Instance* instanceOf(int object) const;
  std::span<const Instance> instancesOf(int object) const;
  /// The picked node's instance. For a node without a mesh it is the first below it or skinned to it, or else the
  /// object's first.
  const Instance* picked() const;
  /// That instance, if the picked vertex or triangle is one of its own.
  const Instance* withPickedVertex() const;
  const Instance* withPickedTriangle() const;

  Mat4 windowFromNdc() const { return viewportMatrix({0, 0, windowSize.x, windowSize.y}); }
  glm::ivec2 probedPixel() const;
};

struct ResolveOptions {
  const Frame* earlier = nullptr;  ///< Its probe and fates are reused where they still hold.
  bool windowIsViewport = false;   ///< Window coordinates count the pixels that are drawn, as for a picture file.
};

/// Throws BadValue, naming the key, for a scene that cannot be drawn. A model that `assets` lacks is left out.
Frame resolve(const Scene& scene, Assets& assets, glm::ivec2 size, const ResolveOptions& options = {});

}  // namespace pinhole
