#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "overlay/motion_marks.h"
#include "pipeline/clipping.h"
#include "pipeline/trace.h"
#include "scene/rotation.h"
#include "scene/value.h"

// What is drawn on the objects themselves, in the observer and in the camera's view alike.

namespace pinhole {

namespace {

constexpr std::size_t kMostNormals = 260;
constexpr std::size_t kMostNamedObjects = 40;
constexpr std::size_t kMostNumberedVertices = 24;

Mat4 placed(const Canvas& c, const Instance& instance) {
  return morphedWorld(instance.worldFromObject, c.morph);
}

/// The instance as far as the morph has carried it.
Instance transformed(const Canvas& c, Instance instance) {
  instance.worldFromObject = placed(c, instance);
  const bool naive = c.scene.shading.normalMatrix == NormalMatrix::naive;
  instance.normalMatrix = naive ? Mat3(instance.worldFromObject) : normalMatrix(instance.worldFromObject);
  return instance;
}

bool keepsAngles(const Mat3& linear) {
  const Mat3 products = glm::transpose(linear) * linear;
  const Mat3 rest = products - Mat3(products[0].x);
  return glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]) < 1e-6 * products[0].x;
}

/// What of the picked object the observer shows: in object space only the picked node's mesh.
std::span<const Instance> shownPartsOf(const Canvas& c, std::span<const Instance> parts) {
  return c.morph < 1 ? std::span(c.frame.picked(), 1) : parts;
}

Bounds placedBoundsOf(const Canvas& c, std::span<const Instance> parts) {
  if (c.morph >= 1) return boundsOf(parts);
  return parts.front().objectBounds.transformed(placed(c, parts.front()));
}

/// Draws a normal, and returns its angle to the surface.
double markNormal(const Canvas& c, const Pen& pen, const Instance& instance, const PosedVertex& at, double length,
                  bool picked) {
  const Vec3 foot = transformPoint(instance.worldFromObject, at.position);
  const double angle = angleToSurface(instance, at.normal);
  const Vec3 tip = foot + unitOr(instance.normalMatrix * at.normal, Vec3(0)) * length;
  const bool held = c.hold.coversQuantity("normal.angle");
  const Color& color = held ? c.palette.light : angle > 89.5 ? c.palette.good : c.palette.wrong;
  pen.arrow(foot, tip, {color, picked ? 4 : 1.8});
  if (picked) pen.valueLabel("normal.angle", tip, fmt::format("{:.1f}°", angle), color, pen.wayOf(foot, tip));
  return angle;
}

void markNormals(const Canvas& c) {
  const Instance* picked = c.scene.show.normals == ShownNormals::off ? nullptr : c.frame.picked();
  if (picked == nullptr) return;
  const bool wholeModel = c.scene.pick.node < 0 && c.morph >= 1;
  const auto parts = wholeModel ? groupedByObject(c.frame.instancesOf(picked->object)).front() : std::span(picked, 1);
  const double length = 0.17 * placedBoundsOf(c, parts).radius();
  const bool perFace = c.scene.show.normals == ShownNormals::face;
  const auto countIn = [&](const Instance& part) {
    return perFace ? part.mesh().triangleCount() : part.surface->positions.size();
  };
  std::size_t total = 0;
  for (const Instance& part : parts) total += countIn(part);
  const std::size_t stride = 1 + total / (perFace ? 2 * kMostNormals : kMostNormals);

  double worst = 90;
  bool distorted = false;
  std::size_t i = 0;  // The stride runs on from one part into the next.
  for (const Instance& part : parts) {
    if (i < countIn(part)) {
      const Instance instance = transformed(c, part);
      distorted = distorted || !keepsAngles(Mat3(instance.worldFromObject));
      for (; i < countIn(part); i += stride) {
        const Facet facet = perFace ? instance.facet(i) : Facet{};
        const PosedVertex at = perFace ? PosedVertex{facet.centroid, facet.normal} : instance.posed(i);
        if (at.normal != Vec3(0)) worst = std::min(worst, markNormal(c, c.tested, instance, at, length, false));
        if (perFace) i = facet.firstTriangle + facet.triangleCount - 1;
      }
    }
    i -= countIn(part);
  }
  if (c.frame.withPickedVertex() != nullptr && !perFace) {
    const Instance instance = transformed(c, *picked);
    const PosedVertex at = instance.posed(c.scene.pick.vertex);
    const Vec3 foot = transformPoint(instance.worldFromObject, at.position);
    const Vec3 across = normalMatrix(instance.worldFromObject) * at.normal;
    const auto tangentPlane = arcAbout(foot, across, foot + perpendicularTo(across) * (1.3 * length));
    c.top.fill(tangentPlane, faded(c.palette.text, 0.25));
    c.top.path(tangentPlane, {c.palette.text, 1.5});
    worst = std::min(worst, markNormal(c, c.top.of("normal"), instance, at, 2.4 * length, true));
  }
  if (!distorted) return;  // Then no normal matrix can go wrong.
  c.overlay.legend.push_back(
      worst > 89.5 ? LegendEntry{"normals at 90° to the surface", c.palette.good, "normal.angle"}
                   : LegendEntry{fmt::format("normals as low as {:.0f}°", worst), c.palette.wrong, "normal.angle"});
}

void markVertex(const Canvas& c, bool outside) {
  const Instance* instance = c.frame.withPickedVertex();
  if (instance == nullptr) return;
  const PointTrace point = traceVertex(c.frame, *instance, c.scene.pick.vertex);
  const Vec3 shown = transformPoint(placed(c, *instance), point.object);
  c.top.dot(shown, Color(c.palette.backdrop, 1), 14);
  const Pen pen = c.top.of("vertex");
  pen.dot(shown, c.palette.picked, 10);
  if (c.scene.show.normals != ShownNormals::off || c.scene.show.similarTriangles || c.scene.probe.show) return;
  if (outside && c.morph == static_cast<double>(Space::clip)) {
    pen.valueLabel("vertex.clip", shown, tupleOf(point.clip), c.palette.picked);
  } else if (outside) {
    const Vec4 inSpace = spaceFromWorld(c.frame, c.morph) * Vec4(shown, 1);
    // Between two stops, and at those without a row, it is on its way to the next row's value.
    constexpr std::array kRows{"object", "world", "camera", "camera", "clip", "clip", "ndc", "window"};
    pen.valueLabel(fmt::format("vertex.{}", kRows[static_cast<std::size_t>(std::ceil(c.morph))]), shown,
                   tupleOf(Vec3(inSpace) / inSpace.w), c.palette.picked);
  } else if (point.window) {
    pen.valueLabel("vertex.window", shown, fmt::format("({:.1f}, {:.1f})", point.window->x, point.window->y),
                   c.palette.picked);
  }
}

void markClipping(const Canvas& c, const Instance& instance, std::span<const Vec3> whole) {
  const auto stages = clipStages(clipCornersOf(c.frame, instance, c.scene.pick.triangle));
  const Mat4 worldFromClip = glm::inverse(c.frame.camera.clipFromWorld());
  std::vector<Vec3> kept;
  for (const Vec4& corner : stages[c.scene.show.clipPlanes.value_or(6)]) kept.emplace_back(worldFromClip * corner);
  c.top.path(whole, {c.palette.faint, 2, true}, true);
  if (kept.empty()) return;
  c.top.fill(kept, faded(c.palette.light, 0.3));
  c.top.path(kept, {c.palette.light, 3}, true);
  const Vec3 middle = std::accumulate(kept.begin(), kept.end(), Vec3(0)) / static_cast<double>(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    c.top.of("corners").dot(kept[i], c.palette.light, 10);
    // Just inside, since a corner can lie on the very edge of the view.
    c.top.label(glm::mix(kept[i], middle, 0.01), std::to_string(i + 1), c.palette.light, c.top.wayOf(middle, kept[i]));
  }
}

void markTriangle(const Canvas& c, bool outside) {
  const Instance* instance = c.frame.withPickedTriangle();
  std::size_t triangle = c.scene.pick.triangle;
  const bool probing =
      c.scene.probe.show && !c.scene.show.clipping && !c.scene.raster.coarse && !c.scene.show.footprint;
  if (probing && probeOf(c.frame).front) {
    if (instance == nullptr && probeOf(c.frame).shaded().gpuOnly) return;  // It would hide the technique's own marks.
    const Fragment& front = probeOf(c.frame).fragments[*probeOf(c.frame).front];
    instance = front.primitive == Primitive::triangle ? &c.frame.instances[front.instance] : nullptr;
    triangle = front.element;
  }
  if (instance == nullptr || (!outside && c.scene.raster.coarse)) return;
  std::array<Vec3, 3> corners{};
  for (int i = 0; i < 3; ++i) {
    corners[i] = transformPoint(placed(c, *instance), instance->posedPosition(instance->positionsOf(triangle)[i]));
  }
  if (c.scene.show.clipping && c.morph >= 1) {
    markClipping(c, *instance, corners);
    return;
  }
  c.top.of("triangle").outline(corners, {c.palette.picked, 2});

  // Corner names and the winding need room.
  const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double perimeter = glm::distance(corners[0], corners[1]) + glm::distance(corners[1], corners[2]) +
                           glm::distance(corners[2], corners[0]);
  const double inradius = glm::length(normal) / perimeter;
  if (!(inradius > c.top.lengthOf(probing ? 16 : 9, middle)) || c.morph > static_cast<double>(Space::camera)) return;
  for (int i = 0; i < 3; ++i) {
    c.top.label(corners[i], std::string(1, "abc"[i]), c.palette.picked, c.top.wayOf(middle, corners[i]));
  }
  if (probing) return;
  const Vec3 start = middle + glm::normalize(corners[0] - middle) * (0.55 * inradius);
  c.top.of("winding").arrow(arcAbout(middle, normal, start, 290), {c.palette.picked, 2.5});
  if (!outside) return;
  c.top.arrow(middle, middle + glm::normalize(normal) * (2 * c.unit), {c.palette.good, 3}, "N");
  c.top.arrow(middle, middle + c.frame.camera.toViewer(middle) * (2 * c.unit), {c.palette.light, 3}, "V");
}

/// What ties a child to its parent, and the orbit on which a spinning parent carries it.
void markParent(const Canvas& c, const Instance& instance) {
  const int index = c.scene.objects[instance.object].parent;
  const Instance* parent = index >= 0 && c.morph >= 1 ? c.frame.instanceOf(index) : nullptr;
  if (parent == nullptr) return;
  const Vec3 from(parent->ownFrame()[3]);
  const Vec3 to(instance.ownFrame()[3]);
  c.tested.line(from, to, {c.palette.faint, 2, true});
  if (const Object& object = c.scene.objects[index]; object.spin != 0) {
    c.tested.path(arcAbout(from, Mat3(parent->worldFromParent) * object.spinAxis, to), {c.palette.faint, 1.5});
  }
}

void markAxes(const Canvas& c, const Mat4& frame, const Bounds& own, bool named) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 tip = transformPoint(frame, unitAxis(axis) * (own.radius() + glm::length(own.center())));
    c.top.arrow(Vec3(frame[3]), tip, {c.palette.axes[axis], 2.5}, named ? fmt::format("{}′", "xyz"[axis]) : "");
  }
}

void markName(const Canvas& c, const Instance& instance, const Bounds& box) {
  const auto middle = c.top.project(box.center());
  if (!middle) return;
  const Pen flat = c.top.inPixels();
  const double above = flat.lengthOf(box.size().y / 2 / c.top.lengthOf(1, box.center()), Vec3(0));
  const std::string name = titleOf(c.scene.objects[instance.object]);
  flat.of(name).label({middle->x, middle->y + above, 0}, name, c.palette.text, {0, 1});
}

/// Lets a caption name the object, in its own colour.
void markExtent(const Canvas& c, const Instance& instance, const Bounds& box) {
  const auto middle = c.top.project(box.center());
  if (!middle || instance.materials.empty()) return;
  const double unit = c.top.inPixels().lengthOf(1, Vec3(0));
  const double diameter = 1.5 * box.radius() * unit / c.top.lengthOf(1, box.center());
  const glm::vec3 at(*middle, 0);
  c.overlay.top.marks.push_back({.symbol = titleOf(c.scene.objects[instance.object]),
                                 .stroke = {at, at, Color(instance.materials[instance.firstMaterial()].diffuse, 1),
                                            static_cast<float>(diameter), 0},
                                 .surrounds = true});
}

/// The indices that a polygon list gives the vertices, from 1.
void markVertexNumbers(const Canvas& c, const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  const Mat4 world = placed(c, instance);
  for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 vertex = transformPoint(world, instance.posedPosition(i));
    c.top.of("indices").dot(vertex, c.palette.light, 10);
    c.top.label(vertex, std::to_string(i + 1), c.palette.light,
                c.top.wayOf(transformPoint(world, instance.objectBounds.center()), vertex));
  }
}

}  // namespace

double angleToSurface(const Instance& instance, const Vec3& normal) {
  const Vec3 used = unitOr(instance.normalMatrix * normal, Vec3(0));
  const Vec3 right = unitOr(normalMatrix(instance.worldFromObject) * normal, Vec3(0));
  return 90 - glm::degrees(std::atan2(glm::length(glm::cross(used, right)), glm::dot(used, right)));
}

void markObjects(const Canvas& c, bool outside) {
  const Show& show = c.scene.show;
  const auto objects = groupedByObject(c.frame.instances);
  for (const auto& all : std::span(objects).first(std::min(objects.size(), kMostNamedObjects))) {
    const int object = all.front().object;
    if (object == kGroundObject || (c.morph < 1 && object != c.scene.pick.object)) continue;
    const std::span<const Instance> parts = shownPartsOf(c, all);
    const Instance& first = parts.front();
    if (show.objectAxes && outside) {
      markAxes(c, c.morph < 1 ? placed(c, first) : first.ownFrame(),
               c.morph < 1 ? first.objectBounds : ownBoundsOf(all), object == c.scene.pick.object && !show.names);
      markParent(c, first);
    }
    const Bounds box = placedBoundsOf(c, parts);
    markExtent(c, first, box);
    if (!show.names) continue;
    if (show.vertices && parts.size() == 1 && first.mesh().positions.size() <= kMostNumberedVertices) {
      markVertexNumbers(c, first);
    } else {
      markName(c, first, box);
    }
  }
  markNodes(c, outside);
  markMotionStudies(c, outside);
  markNormals(c);
  markTriangle(c, outside);
  markVertex(c, outside);
}

}  // namespace pinhole
