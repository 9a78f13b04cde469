#include "render/hidden_lines.h"

#include <algorithm>
#include <utility>

#include "render/camera_pass.h"
#include "render/observer_pass.h"

namespace pinhole {

namespace {

constexpr double kDepthSteps = 16777215;
constexpr double kDepthTolerance = 16 / kDepthSteps;

/// What can hide a stroke.
struct Occluders {
  Image depths;
  /// For each image plane, which writes no depth: from NDC to its own u and v, and the way off it, all times w.
  std::vector<Mat4> planes;

  double depthAt(glm::ivec2 pixel) const {
    pixel = glm::clamp(pixel, glm::ivec2(0), glm::ivec2(depths.width, depths.height) - 1);
    const std::uint8_t* bytes = depths.pixel(pixel.x, pixel.y);
    return (bytes[0] << 16 | bytes[1] << 8 | bytes[2]) / kDepthSteps;
  }

  bool hide(const Vec3& point) const {
    // The farthest of the four pixels around the point, so that a line on a surface is never behind it.
    const glm::ivec2 low(glm::floor(Vec2(point) - 0.5));
    const double farthest =
        std::max({depthAt(low), depthAt(low + glm::ivec2(1, 0)), depthAt(low + glm::ivec2(0, 1)), depthAt(low + 1)});
    if ((point.z + 1) / 2 > farthest + kDepthTolerance) return true;
    const Vec2 size(depths.width, depths.height);
    return std::ranges::any_of(planes, [&](const Mat4& planeFromNdc) {
      const Vec4 on = planeFromNdc * Vec4(Vec2(point) / size * 2.0 - 1.0, point.z, 1);
      constexpr double kRim = 0.004;  // Its outline shows.
      return on.z > 1e-5 && std::min(on.x, on.y) > kRim * on.w && std::max(on.x, on.y) < (1 - kRim) * on.w;
    });
  }
};

Image depthsOf(Gpu& gpu, const gl::Target& picture) {
  const glm::ivec2 size = picture.format().size;
  const gl::Target packed({.size = size});
  packed.begin({});
  gl::apply({});
  gl::bindTexture(picture.depth(), GL_NEAREST, GL_NEAREST);
  gpu.fillViewport(gpu.programs.use({"quad.vert", "pack_depth.frag"}));
  return {size.x, size.y, packed.read({0, 0}, size)};
}

Occluders occludersOf(Gpu& gpu, const View& view, const ViewStyle& style, bool pictureHeld) {
  if (view.kind == ViewKind::camera) {
    DrawList list = *view.frame;
    list.picture = Picture::color;
    list.depthBits = DepthBits::fixed24;
    list.antialias = false;
    list.sampling = Sampling::centre;
    CameraPass pass;
    pass.draw(gpu, list, {}, style, {});
    return {.depths = depthsOf(gpu, pass.picture())};
  }
  Occluders occluders;
  ObserverList observed = observerListOf(view, style, pictureHeld);
  for (const double distance : std::exchange(observed.imagePlanes, {})) {
    const auto corners = view.frame->camera.sectionAt(distance);
    const Mat4 clipFromWorld = view.viewpoint.clipFromWorld();
    const Mat4 clipFromPlane(clipFromWorld * Vec4(corners[1] - corners[0], 0),
                             clipFromWorld * Vec4(corners[3] - corners[0], 0), Vec4(0, 0, 1, 0),
                             clipFromWorld * Vec4(corners[0], 1));
    if (glm::determinant(clipFromPlane) != 0) occluders.planes.push_back(glm::inverse(clipFromPlane));
  }
  observed.list.antialias = false;
  PassRenderer renderer;
  drawObserver(gpu, renderer, observed, {}, style, {});
  occluders.depths = depthsOf(gpu, renderer.picture());
  return occluders;
}

}  // namespace

std::vector<Stroke> visibleStrokesOf(Gpu& gpu, const View& view, std::span<const Stroke> tested, const ViewStyle& style,
                                     bool pictureHeld) {
  if (tested.empty()) return {};
  const Occluders occluders = occludersOf(gpu, view, style, pictureHeld);
  const glm::vec3 corner(view.kind == ViewKind::camera ? view.frame->viewport.corner() : Vec2(0), 0);
  std::vector<Stroke> visible;
  for (const Stroke& stroke : tested) {
    const int pieces = 1 + static_cast<int>(glm::length(glm::vec2(stroke.to - stroke.from)));
    const auto at = [&](double piece) { return glm::mix(Vec3(stroke.from), Vec3(stroke.to), piece / pieces); };
    for (int i = 0; i < pieces; ++i) {
      const int first = i;
      while (i < pieces && !occluders.hide(at(i + 0.5))) ++i;
      if (i == first) continue;
      Stroke& part = visible.emplace_back(stroke);
      part.from = glm::vec3(at(first)) + corner;
      part.to = glm::vec3(at(i)) + corner;
    }
  }
  return visible;
}

}  // namespace pinhole
