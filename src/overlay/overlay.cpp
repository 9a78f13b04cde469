#include "overlay/overlay.h"

#include <fmt/format.h>

#include "overlay/marks.h"
#include "overlay/sample_marks.h"
#include "pipeline/clipping.h"
#include "scene/camera_forms.h"
#include "scene/value.h"

namespace pinhole {

namespace {

std::string spaceTitle(const Frame& frame, double morph) {
  constexpr std::array kStops{"object space",
                              "world space",
                              "translated by −EYE",
                              "camera space",
                              "projected, before the z-flip",
                              "clip space, before the divide",
                              "NDC",
                              "window space, z stretched"};
  constexpr std::array kWays{"the world transform",   "translating by −EYE", "rotating u, v, n onto x, y, z",
                             "the projection",        "the z-flip",          "the divide by w",
                             "the viewport transform"};
  const auto stop = static_cast<std::size_t>(morph);
  return fmt::format("Observer: {}{}", morph == std::floor(morph) ? kStops[stop] : kWays[stop],
                     frame.camera.leftHanded ? ", left-handed" : "");
}

void observerLegend(const Frame& frame, Overlay& overlay, const Palette& palette) {
  int skipped = 0;
  int objects = 0;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject) continue;
    ++objects;
    skipped += instance.skipped ? 1 : 0;
  }
  const auto fates = frame.scene.show.fates ? fateCountsOf(frame) : std::array<std::size_t, 4>{};
  for (std::size_t i = 0; frame.scene.show.fates && i < fates.size(); ++i) {
    overlay.legend.push_back({fmt::format("{} {}", fates[i], kFateNames[i]), Color(kFateColors[i], 1),
                              fmt::format("fates.{}", kFateNames[i]), fmt::format("fates.{}", kFateNames[i])});
  }
  if (skipped > 0)
    overlay.legend.push_back({fmt::format("{} of {} objects skipped", skipped, objects), palette.faint,
                              "objects.skipped", "objects.skipped"});
}

void cameraLegend(const Frame& frame, Overlay& overlay) {
  const Picture picture = frame.scene.view.picture;
  const Color black(0, 0, 0, 1);
  const Color white(1);
  if (picture == Picture::overdraw) {
    for (std::size_t i = 1; i < kOverdrawColors.size(); ++i) {
      overlay.legend.push_back({i == 1   ? "1 fragment"
                                : i == 5 ? "5 or more"
                                         : std::to_string(i),
                                Color(kOverdrawColors[i], 1)});
    }
  } else if (picture == Picture::shadowMap) {
    overlay.legend = {{"near the light", black}, {"far from it", white}};
    if (!frame.shadowMap) overlay.legend = {{"no shadow map: it needs a shadow, by the method map", white}};
  } else if (picture == Picture::inverseW) {
    overlay.legend = {{frame.camera.parallel ? "1/w = 1 everywhere" : "1/w = 1/near", white}, {"1/w = 0", black}};
  } else if (picture == Picture::depth || picture == Picture::linearDepth) {
    overlay.legend = {{"near, " + shortNumber(frame.camera.zNear), black, "projection.planes"},
                      {"far, " + shortNumber(frame.camera.zFar), white, "projection.planes"}};
  }
}

void markObserver(const View& view, const ViewStyle& look, const Measurements& measured, Overlay& overlay) {
  const Frame& frame = *view.frame;
  const Canvas canvas{frame,
                      frame.scene,
                      paletteOf(view, look),
                      worldPen(overlay.tested, view, look.scale, true),
                      worldPen(overlay.top, view, look.scale),
                      overlay,
                      look.hold,
                      view.viewpoint.morph,
                      unitOf(frame, view.viewpoint)};
  overlay.title = spaceTitle(frame, canvas.morph);
  observerLegend(frame, overlay, canvas.palette);
  markSpace(canvas, view, look);
  if (canvas.morph >= 1) {
    markCamera(canvas, view.viewpoint);
    markLights(canvas, view.viewpoint);
    markLightVolumes(canvas);
    markStudies(canvas);
    markProbeRay(canvas);
    markSampleRays(canvas);
    markGpuVectors(canvas, measured);
    markVariableArrow(canvas, measured);
  }
  markObjects(canvas, true);
}

void markPicture(const View& view, const ViewStyle& look, const Measurements& measured, Overlay& overlay) {
  const Frame& frame = *view.frame;
  const Mat4 viewFromNdc =
      glm::inverse(viewportMatrix({0, 0, frame.size.x, frame.size.y})) * viewportMatrix(frame.viewport);
  const Canvas canvas{frame,
                      frame.scene,
                      paletteOf(view, look),
                      Pen(overlay.tested, frame.camera.clipFromWorld(), frame.resolution, look.scale, true),
                      Pen(overlay.top, viewFromNdc * frame.camera.clipFromWorld(), frame.size, look.scale, false),
                      overlay,
                      look.hold};
  cameraLegend(frame, overlay);
  addVariableLegend(frame, overlay);
  addLevelLegend(frame, overlay);
  markObjects(canvas, false);
  markVanishingPoints(canvas);
  const Mat4 viewFromWindow = viewFromNdc * glm::inverse(frame.windowFromNdc());
  markPixels(canvas, Pen(overlay.top, viewFromWindow, frame.size, look.scale, false), measured);
  if (frame.scene.raster.coarse) overlay.tested = {};
  overlay.tested.marks.clear();  // They are not in the view's pixels.
}

}  // namespace

template <int N>
std::string tupleOf(const glm::vec<N, double>& vector) {
  std::string text = "(" + shortNumber(vector[0]);
  for (int i = 1; i < N; ++i) text += ", " + shortNumber(vector[i]);
  return text + ")";
}
template std::string tupleOf(const Vec2&);
template std::string tupleOf(const Vec3&);
template std::string tupleOf(const Vec4&);

Pen worldPen(Drawing& drawing, const View& view, double scale, bool depthTested) {
  const Viewpoint& viewpoint = view.viewpoint;
  const Vec4 cut = glm::transpose(viewpoint.spaceFromWorld)[3] - Vec4(0, 0, 0, viewpoint.smallestW);
  return {drawing, viewpoint.clipFromWorld(), view.size(), scale, depthTested, cut};
}

const Palette& paletteOf(const View& view, const ViewStyle& look) {
  const Vec3& background = view.frame->background;
  const bool light =
      glm::dot(background, Vec3(0.3, 0.59, 0.11)) > 0.55 || (look.light && view.kind != ViewKind::camera);
  return light || look.clear ? kLightPalette : kDarkPalette;
}

void withhold(ViewList& list, const Hold& hold) {
  list.pictureHeld = hold.picture;
  for (View& view : list.views) view.held = hold.picture && view.kind == list.views.back().kind;
}

void withhold(Overlay& overlay, const View& view, const Hold& hold) {
  const auto held = [&](const auto& shown) { return hold.coversQuantity(shown.quantity); };
  std::erase_if(overlay.top.labels, held);
  std::erase_if(overlay.legend, held);
  if (view.held) overlay = {.title = view.title, .prompt = "What will this show?"};
}

std::vector<double> imagePlanesOf(const Frame& frame, const Viewpoint& viewpoint) {
  const Show& show = frame.scene.show;
  const double distance = planeDistanceOf(frame.scene.camera);
  if (viewpoint.morph < 1) return {};
  std::vector<double> planes;
  const double w = (viewpoint.spaceFromWorld * Vec4(frame.camera.pointAt(Vec2(0), distance), 1)).w;
  if (show.imagePlane && w > viewpoint.smallestW) planes.push_back(distance);
  if (show.pinhole && !frame.camera.parallel && viewpoint.smallestW == 0) planes.push_back(-distance);
  return planes;
}

Overlay overlayOf(const View& view, const ViewStyle& look, const Measurements& measured) {
  Overlay overlay;
  switch (view.kind) {
    case ViewKind::observer: markObserver(view, look, measured, overlay); break;
    case ViewKind::texture: markTexturePane(view, look, overlay); break;
    case ViewKind::camera:
      markPicture(view, look, measured, overlay);
      if (const Layout layout = view.frame->scene.view.layout; layout != Layout::camera && layout != Layout::model)
        overlay.title = "Camera";
      break;
  }
  if (!view.title.empty()) overlay.title = view.title;
  if (look.withoutStrokes) overlay.tested.strokes.clear();
  return overlay;
}

}  // namespace pinhole
