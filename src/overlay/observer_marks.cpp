#include <algorithm>
#include <limits>

#include "overlay/marks.h"
#include "overlay/shader_readouts.h"
#include "overlay/symbols.h"
#include "pipeline/trace.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"
#include "scene/value.h"

// The space, the camera and the lights, as the observer sees them.

namespace pinhole {

namespace {

constexpr auto kCamera = static_cast<double>(Space::camera);
constexpr auto kNdc = static_cast<double>(Space::ndc);
constexpr auto kWindow = static_cast<double>(Space::window);

Vec4 worldFocus(const Frame& frame, const Viewpoint& viewpoint) {
  return viewpoint.morph == 1 && !frame.camera.leftHanded ? viewpoint.focus
                                                          : frame.scene.observer.focus.value_or(worldFocusOf(frame));
}

void markGrid(const Canvas& c, const Viewpoint& viewpoint) {
  const double presence = glm::clamp(kCamera + 1 - c.morph, 0.0, 1.0);
  if (!c.scene.show.grid || presence == 0) return;
  const Vec4 focus = c.morph < 1 ? viewpoint.focus : worldFocus(c.frame, viewpoint);
  const double step = std::pow(10.0, std::round(std::log10(std::max(std::abs(focus.w), 1e-9) / 5)));
  const int half = std::clamp(static_cast<int>(std::ceil(std::abs(focus.w) / step)), 2, 16);
  const Vec3 middle(std::round(focus.x / step) * step, c.frame.groundHeight * std::min(c.morph, 1.0),
                    std::round(focus.z / step) * step);
  const Ink ink{faded(c.palette.faint, 0.3 * presence), 1};
  for (int i = -half; i <= half; ++i) {
    c.tested.line(middle + Vec3(i, 0, -half) * step, middle + Vec3(i, 0, half) * step, ink);
    c.tested.line(middle + Vec3(-half, 0, i) * step, middle + Vec3(half, 0, i) * step, ink);
  }
}

/// Which corner of a plane is highest on screen, or with `side` −1 lowest: the place for its name.
std::size_t outermost(const Canvas& c, const std::array<Vec3, 4>& corners, double side) {
  const auto height = [&](const Vec3& corner) {
    const auto pixel = c.top.project(corner);
    return pixel ? side * pixel->y : std::numeric_limits<double>::lowest();
  };
  return std::ranges::max_element(corners, {}, height) - corners.begin();
}

/// `side` is the plane's NDC z. Where the frustum has become a box, the corner's coordinates go with the name.
void markClipPlane(const Canvas& c, const std::array<Vec3, 4>& corners, std::string name, double side) {
  const std::size_t i = outermost(c, corners, side);
  if (c.morph == kNdc || c.morph == kWindow) {
    const Vec3 ndc(i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1, side);
    name += " " + tupleOf(c.morph == kNdc ? ndc : transformPoint(c.frame.windowFromNdc(), ndc));
    c.top.dot(corners[i], c.palette.camera, 8);
  }
  c.top.label(corners[i], std::move(name), c.palette.camera, {0, side});
}

void markFrustum(const Canvas& c) {
  const ResolvedCamera& lens = c.frame.camera;
  const auto front = lens.sectionAt(lens.zNear);
  const auto back = lens.sectionAt(lens.zFar);
  const Ink edge{faded(c.palette.camera, 0.9), 2};
  c.tested.fill(back, faded(c.palette.camera, 0.06));
  if (!c.scene.show.imagePlane || planeDistanceOf(c.scene.camera) != lens.zNear) {
    c.tested.fill(front, faded(c.palette.camera, 0.1));
  }
  c.tested.of("near").path(front, edge, true);
  c.tested.of("far").path(back, edge, true);
  for (int i = 0; i < 4; ++i) {
    c.tested.of("frustum").line(front[i], back[i], edge);
    if (!lens.parallel && c.morph < kNdc) c.tested.line(lens.eye, front[i], {faded(c.palette.camera, 0.5), 1.3});
  }
  markClipPlane(c, front, "near", -1);
  markClipPlane(c, back, "far", 1);
}

void markImagePlanes(const Canvas& c, const Viewpoint& viewpoint) {
  const ResolvedCamera& lens = c.frame.camera;
  for (const double distance : imagePlanesOf(c.frame, viewpoint)) {
    const auto section = lens.sectionAt(distance);
    const bool behind = distance < 0;
    const char* symbol = behind ? "film" : "camera.plane";
    c.tested.of(symbol).path(section, {c.palette.camera, 2}, true);
    if (!c.scene.show.pinhole || lens.parallel) continue;
    c.top.of(symbol).label(section[outermost(c, section, 1)], behind ? "image plane" : "virtual image plane",
                           c.palette.camera, {0, 1});
    for (int i = 0; behind && i < 4; ++i) c.tested.line(lens.eye, section[i], {faded(c.palette.camera, 0.5), 1.3});
  }
}

/// Projection lines through the picked vertex, or else through the picked object's outermost ones.
void markRays(const Canvas& c) {
  const Instance* instance = c.frame.picked();
  if (!c.scene.show.rays || instance == nullptr || instance->mesh().positions.empty()) return;
  const ResolvedCamera& lens = c.frame.camera;
  std::vector<std::pair<const Instance*, std::uint32_t>> chosen;
  if (c.frame.withPickedVertex() != nullptr) chosen.emplace_back(instance, c.scene.pick.vertex);
  const auto parts = c.scene.pick.node < 0 ? c.frame.instancesOf(instance->object) : std::span(instance, 1);
  for (int i = 0; c.frame.withPickedVertex() == nullptr && i < 4; ++i) {
    const Vec4 towards(lens.axes * Vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0), 0);
    double farthest = std::numeric_limits<double>::lowest();
    chosen.emplace_back(instance, 0);
    for (const Instance& part : parts) {
      const Vec4 measure = towards * part.worldFromObject;
      const std::size_t count = part.mesh().positions.size();
      for (std::uint32_t v = 0; v < count; v += 1 + count * parts.size() / 20000) {
        const double reach = glm::dot(measure, Vec4(part.posedPosition(v), 1));
        if (reach > farthest) std::tie(farthest, chosen.back()) = std::pair(reach, std::pair(&part, v));
      }
    }
  }
  const double plane = planeDistanceOf(c.scene.camera);
  for (const auto& [part, vertex] : chosen) {
    const PointTrace point = traceVertex(c.frame, *part, vertex);
    if (!point.ndc || point.clip.w < 0) continue;
    const Vec2 ndc(*point.ndc);
    const bool through = c.scene.show.pinhole && !lens.parallel;
    c.top.of("rays").line(lens.pointAt(ndc, through         ? -plane
                                            : lens.parallel ? plane
                                                            : 0),
                          point.world, {c.palette.light, 1.8});
    if (!through) c.tested.line(point.world, lens.pointAt(ndc, lens.zFar), {faded(c.palette.light, 0.55), 1.5});
    for (const Vec3& spot : {point.world, lens.pointAt(ndc, plane), lens.pointAt(ndc, through ? -plane : plane)}) {
      c.top.dot(spot, c.palette.light, 7);
    }
  }
}

void markSimilarTriangles(const Canvas& c) {
  const Instance* instance = c.frame.withPickedVertex();
  const ResolvedCamera& lens = c.frame.camera;
  if (!c.scene.show.similarTriangles || instance == nullptr || lens.parallel) return;
  const PointTrace point = traceVertex(c.frame, *instance, c.scene.pick.vertex);
  const double depth = lens.distanceTo(point.world);
  if (depth <= 0) return;
  const auto triangle = [&](double distance, const Color& color, const char* side, const char* base,
                            const char* sideQuantity, const char* baseQuantity) {
    const Vec3 foot = lens.eye + lens.forward * distance;
    const double height = point.camera.y * distance / depth;
    const std::array corners{lens.eye, foot, foot + lens.axes[1] * height};
    c.top.fill(corners, faded(color, 0.2));
    c.top.line(corners[0], corners[2], {color, 2.5});
    c.top.of(std::string(symbolOf(baseQuantity))).line(corners[0], corners[1], {color, 2.5});
    c.top.of(std::string(symbolOf(sideQuantity))).line(corners[1], corners[2], {color, 2.5});
    c.top.valueLabel(sideQuantity, (corners[1] + corners[2]) / 2.0, side + shortNumber(height), color, {1, 0});
    c.top.valueLabel(baseQuantity, glm::mix(lens.eye, foot, 0.7), base + shortNumber(distance), color, {0, -1});
  };
  triangle(depth, c.palette.good, "y = ", lens.leftHanded ? "z = " : "−z = ", "similar.y", "similar.w");
  triangle(planeDistanceOf(c.scene.camera), c.palette.wrong, "y′ = ", "d = ", "similar.projected", "similar.d");
}

}  // namespace

double unitOf(const Frame& frame, const Viewpoint& viewpoint) {
  const Vec4 focus = viewpoint.morph <= kCamera ? viewpoint.focus : worldFocus(frame, viewpoint);
  return kUnitShare * std::abs(focus.w) / std::sqrt(frame.scene.observer.zoom);
}

Vec3 upTipOf(const Frame& frame, const Viewpoint& viewpoint) {
  return frame.camera.eye + unitOr(frame.camera.up, Vec3(0)) * (kUpUnits * unitOf(frame, viewpoint));
}

Vec3 lightMarkerOf(const Frame& frame, const Viewpoint& viewpoint, std::size_t light) {
  const Vec4& position = frame.lights[light].position;
  if (position.w != 0) return Vec3(position);
  return frame.bounds.center() + Vec3(position) * (0.75 * std::abs(worldFocus(frame, viewpoint).w));
}

void markSpace(const Canvas& c, const View& view, const ViewStyle& look) {
  const Viewpoint& viewpoint = view.viewpoint;
  markGrid(c, viewpoint);
  if (!c.scene.show.axes) return;
  // The axes stand still while the scene moves, so they are drawn in the shown space itself.
  const Pen solid(c.overlay.tested, viewpoint.clipFromSpace, view.size(), look.scale, true);
  const Pen top(c.overlay.top, viewpoint.clipFromSpace, view.size(), look.scale, false);
  const double length = viewpoint.focus.w * axisShareOf(c.frame, c.morph);
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 tip = unitAxis(axis) * (axis == 2 ? length / viewpoint.depthStretch : length);
    const Color& color = c.palette.axes[axis];
    solid.of(std::string(1, "xyz"[axis])).arrow(Vec3(0), tip, {color, 2.5});
    top.arrow(Vec3(0), tip, {faded(color, 0.3), 1.5});
    top.label(tip, std::string(1, "xyz"[axis]), color, top.wayOf(tip * 0.9, tip));
    if (c.scene.show.turning && c.morph <= kCamera) {
      // The ring's gap lies behind the axis, so that the eye can tell its front from its back.
      const Vec3 hub = tip * 0.66;
      const Vec3 behind = unitOr(glm::cross(tip, glm::cross(tip, viewpoint.toObserver)), unitAxis((axis + 1) % 3));
      top.of("turns").arrow(arcAbout(hub, tip, hub + rotationAbout(tip, 45) * behind * (length * 0.2), 270),
                            {color, 3});
    }
  }
}

void markCamera(const Canvas& c, const Viewpoint& viewpoint) {
  const ResolvedCamera& lens = c.frame.camera;
  if (c.scene.show.frustum) markFrustum(c);
  markImagePlanes(c, viewpoint);
  markRays(c);
  markSimilarTriangles(c);
  if (showsEye(c.frame)) {
    c.top.of("EYE").dot(lens.eye, c.palette.camera, 11);
    c.top.label(lens.eye, c.scene.show.pinhole ? "EYE, the pinhole" : "EYE", c.palette.camera, {0, -1});
  }
  if (!c.scene.show.camera) return;
  c.top.line(lens.eye, lens.at, {faded(c.palette.camera, 0.65), 1.5, true});
  c.top.of("AT").dot(lens.at, c.palette.camera, 9);
  c.top.label(lens.at, "AT", c.palette.camera, {0, -1});
  if (c.morph > kCamera || c.scene.show.pinhole) return;

  const bool byVrp = c.scene.camera.form == CameraForm::vrp;
  c.top.of("UP").arrow(lens.eye, upTipOf(c.frame, viewpoint), {c.palette.camera, 2, true}, byVrp ? "VUP" : "UP");
  for (int axis = 0; axis < 3; ++axis) {
    c.top.arrow(lens.eye, lens.eye + lens.axes[axis] * c.unit, {c.palette.axes[axis], 3}, std::string(1, "uvn"[axis]));
  }
  if (byVrp) {
    const Vec3 vrp = lens.eye + lens.forward * planeDistanceOf(c.scene.camera);
    c.top.of("VRP").dot(vrp, c.palette.picked, 9);
    c.top.label(vrp, "VRP", c.palette.picked, {0, -1});
    c.top.arrow(vrp, vrp - lens.forward * c.unit, {c.palette.picked, 3}, "VPN");
  }
}

void markLights(const Canvas& c, const Viewpoint& viewpoint) {
  if (!c.scene.show.lights || c.morph > kCamera) return;
  const Pen flat = c.top.inPixels().of("light");
  for (std::size_t i = 0; i < c.frame.lights.size(); ++i) {
    const Vec4& position = c.frame.lights[i].position;
    const Vec3 marker = lightMarkerOf(c.frame, viewpoint, i);
    const auto pixel = c.top.project(marker);
    if (!pixel) continue;
    const Vec3 centre(*pixel, 0);
    flat.dot(centre, c.palette.light, 10);
    for (int ray = 0; position.w != 0 && ray < 8; ++ray) {
      const Vec3 outward = rotationAbout(unitAxis(2), 45.0 * ray) * Vec3(flat.lengthOf(1, centre), 0, 0);
      flat.line(centre + outward * 8.0, centre + outward * 11.0, {c.palette.light, 1.8});
    }
    if (position.w == 0) c.top.arrow(marker, marker - Vec3(position) * c.unit, {c.palette.light, 2.5});
    flat.label(centre + Vec3(0, flat.lengthOf(7, centre), 0),
               c.frame.lights.size() > 1 ? "light " + std::to_string(i) : "light", c.palette.light, {0, 1});
  }
  if (const Instance* instance = c.frame.withPickedVertex(); instance != nullptr && c.frame.shadow) {
    const Vec3 point = traceVertex(c.frame, *instance, c.scene.pick.vertex).world;
    const Vec4 cast = c.frame.shadow->matrix * Vec4(point, 1);
    if (cast.w == 0 || point.y < c.frame.groundHeight) return;
    const Vec4& light = c.frame.shadow->light;
    const Vec3 landing = Vec3(cast) / cast.w;
    const Color& color = cast.w > 0 ? c.palette.light : c.palette.wrong;
    const Vec3 source = light.w != 0 ? Vec3(light) : point + Vec3(light) * c.unit;
    c.top.line(cast.w > 0 ? source : point, landing, {color, 2.2, true});
    c.top.of("shadow").dot(landing, color, 9);
    if (cast.w < 0) c.top.of("shadow").valueLabel("shadow.vertex", landing, "w < 0: no shadow here", color, {0, -1});
  }
}

void markProbeRay(const Canvas& c) {
  if (!c.scene.probe.show) return;
  const PixelTrace& probe = probeOf(c.frame);
  const ResolvedCamera& lens = c.frame.camera;
  const double reach = probe.front ? lens.distanceTo(probe.shaded().position) : lens.zFar;
  const Vec3 end = lens.pointAt(probe.ndc, reach);
  c.top.of("probe").line(lens.pointAt(probe.ndc, lens.parallel ? lens.zNear : 0), end, {c.palette.picked, 2});
  c.top.line(end, lens.pointAt(probe.ndc, lens.zFar), {faded(c.palette.picked, 0.6), 1.5, true});
  c.top.dot(lens.pointAt(probe.ndc, planeDistanceOf(c.scene.camera)), c.palette.picked, 7);
  for (const Fragment& fragment : probe.fragments) {
    c.top.dot(lens.pointAt(probe.ndc, lens.distanceAt(fragment.depth)), c.palette.picked,
              fragment.fate == Fate::visible ? 10 : 6);
  }
  if (!probe.front || c.morph > kCamera || editedStagesOf(c.scene).any() || probe.shaded().gpuOnly) return;
  const auto& lit = probe.shaded().lit;
  for (std::size_t i = 0; i < lit.size(); ++i) {  // Under Gouraud shading, at each of the three vertices.
    const auto draw = [&](const Vec3& direction, const Color& color, const std::string& name) {
      c.top.arrow(lit[i].position, lit[i].position + direction * (kUnitArrow * c.unit), {color, 3}, i == 0 ? name : "");
    };
    draw(lit[i].normal, c.palette.good, "N");
    draw(lit[i].toViewer, c.palette.picked, "V");
    for (std::size_t k = 0; k < lit[i].lights.size(); ++k) {
      const std::string index = lit[i].lights.size() > 1 ? std::to_string(k) : "";
      draw(lit[i].lights[k].toLight, c.palette.light, "L" + index);
      draw(lit[i].lights[k].reflected, lit[i].lights[k].nDotL > 0 ? c.palette.text : c.palette.faint, "R" + index);
    }
  }
}

}  // namespace pinhole
