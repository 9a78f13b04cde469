#include "overlay/gizmo.h"

#include <algorithm>

#include "overlay/motion_marks.h"
#include "pipeline/navigation.h"
#include "pipeline/trace.h"
#include "scene/camera_forms.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

using Kind = Grip::Kind;

constexpr double kGizmoPixels = 70;

Vec2 ndcOf(const View& view, const Vec2& pixel) {
  return pixel * 2.0 / Vec2(view.size()) - 1.0;
}

struct Ray {
  Vec3 origin;
  Vec3 direction;
};

Ray rayThrough(const View& view, const Vec2& pixel) {
  const Mat4 worldFromClip = glm::inverse(view.viewpoint.clipFromWorld());
  const Vec4 first = worldFromClip * Vec4(ndcOf(view, pixel), -1, 1);
  const Vec4 second = worldFromClip * Vec4(ndcOf(view, pixel), 0, 1);
  return {Vec3(first) / first.w, glm::normalize(Vec3(second) / second.w - Vec3(first) / first.w)};
}

/// Where the ray meets the plane through `origin`, from that origin.
Vec3 onPlane(const Ray& ray, const Vec3& origin, const Vec3& normal) {
  const double slope = glm::dot(ray.direction, normal);
  if (std::abs(slope) < 1e-6) return Vec3(0);
  return ray.origin + ray.direction * (glm::dot(origin - ray.origin, normal) / slope) - origin;
}

/// How far along the grip's line the ray passes closest.
double alongLine(const Ray& ray, const Grip& grip) {
  const double cosine = glm::dot(ray.direction, grip.direction);
  const Vec3 offset = ray.origin - grip.origin;
  return glm::dot(offset, grip.direction - ray.direction * cosine) / std::max(1 - cosine * cosine, 1e-3);
}

double turnOf(const View& view, const Grip& grip, const Ray& from, const Ray& to) {
  const Vec3& facing = view.viewpoint.toObserver;
  if (std::abs(glm::dot(from.direction, grip.direction)) < 0.15) {  // Edge-on, the ring rolls under the pointer.
    const Vec3 moved = onPlane(to, grip.origin, facing) - onPlane(from, grip.origin, facing);
    return glm::degrees(glm::dot(moved, glm::cross(grip.direction, facing)) /
                        glm::distance(grip.shape[0], grip.origin));
  }
  const Vec3 a = onPlane(from, grip.origin, grip.direction);
  const Vec3 b = onPlane(to, grip.origin, grip.direction);
  return glm::degrees(std::atan2(glm::dot(glm::cross(a, b), grip.direction), glm::dot(a, b)));
}

/// The things that can be taken hold of directly.
std::vector<Grip> pointGrips(const View& view) {
  const Frame& frame = *view.frame;
  const Scene& scene = frame.scene;
  const ResolvedCamera& lens = frame.camera;
  std::vector<Grip> grips;
  const auto add = [&](Handle handle, const Vec3& at) -> Grip& {
    return grips.emplace_back(Grip{.handle = handle, .origin = at, .shape = {at}});
  };
  if (scene.show.camera && !scene.camera.viewMatrix) {
    add(Handle::eye, lens.eye);
    add(Handle::at, lens.at);
    if (!scene.show.pinhole) add(Handle::up, upTipOf(frame, view.viewpoint));
  }
  for (const auto& [handle, distance] : {std::pair(Handle::zNear, lens.zNear), std::pair(Handle::zFar, lens.zFar)}) {
    if (!scene.show.frustum || lens.typed) break;
    Grip& grip = add(handle, lens.pointAt({0, 1}, distance));
    grip.kind = Kind::slide;
    grip.direction = glm::normalize(lens.pointAt({0, 1}, lens.zFar) - lens.pointAt({0, 1}, lens.zNear));
  }
  for (std::size_t i = 0; scene.show.lights && i < frame.lights.size(); ++i) {
    add(Handle::light, lightMarkerOf(frame, view.viewpoint, i)).light = static_cast<int>(i);
  }
  if (scene.vectors.show != Product::off) {
    add(Handle::vectorA, scene.vectors.a);
    add(Handle::vectorB, scene.vectors.b);
    if (scene.vectors.show == Product::tensor) add(Handle::vectorC, scene.vectors.c);
  }
  for (int i = 0; scene.bezier.show == BezierStudy::curve && i < 4; ++i)
    add(static_cast<Handle>(static_cast<int>(Handle::p0) + i), scene.bezier.curve()[i]);
  if (scene.pick.handle == Handle::object && frame.picked() != nullptr) {
    add(Handle::object, Vec3(frame.picked()->ownFrame()[3])).kind =
        scene.pick.tool == Tool::scale ? Kind::stretch : Kind::free;
  }
  return grips;
}

/// A vector in the frame that the object's position is stated in.
Vec3 inParent(const Instance& instance, const Vec3& vector) {
  const Mat3 linear(instance.worldFromParent);
  return isSingular(linear) ? Vec3(0) : glm::inverse(linear) * vector;
}

void move(Scene& scene, const View& view, const Grip& grip, const Vec3& offset) {
  const Frame& frame = *view.frame;
  const Vec3 mirror = mirrorOf(scene);
  const double size = view.viewpoint.focus.w;
  const auto shift = [&](Vec3& value, const Vec3& by) {  // A coordinate that does not move keeps its digits.
    for (int i = 0; i < 3; ++i) value[i] = std::abs(by[i]) > 1e-9 * size ? tidy(value[i] + by[i], size) : value[i];
  };
  const double deeper = glm::dot(offset, frame.camera.forward);
  const double gap = 1e-3 * size;
  switch (grip.handle) {
    case Handle::object: shift(scene.objects[scene.pick.object].position, inParent(*frame.picked(), offset)); break;
    case Handle::eye:
      shift(*scene.camera.eye, offset * mirror);
      if (scene.camera.form != CameraForm::lookAt) shift(*scene.camera.at, offset * mirror);
      break;
    case Handle::at: shift(*scene.camera.at, offset * mirror); break;
    case Handle::up:
      scene.camera.up = tidy(unitOr(grip.origin + offset - frame.camera.eye, frame.camera.up) * mirror, 1);
      break;
    case Handle::zNear:
      scene.camera.zNear = tidy(std::min(frame.camera.zNear + deeper, frame.camera.zFar - gap), size);
      if (!frame.camera.parallel) scene.camera.zNear = std::max(*scene.camera.zNear, std::min(gap, frame.camera.zNear));
      break;
    case Handle::zFar:
      scene.camera.zFar = tidy(std::max(frame.camera.zFar + deeper, frame.camera.zNear + gap), size);
      break;
    case Handle::light: {
      const Vec3 place = grip.origin + offset;
      const bool point = scene.lights[grip.light].type != LightType::directional;
      scene.lights[grip.light].position =
          mirror * (point ? tidy(place, size) : tidy(unitOr(place - frame.bounds.center(), unitAxis(1)), 1));
      break;
    }
    case Handle::vectorA: shift(scene.vectors.a, offset); break;
    case Handle::vectorB: shift(scene.vectors.b, offset); break;
    case Handle::vectorC: shift(scene.vectors.c, offset); break;
    case Handle::p0: shift(scene.bezier.p0, offset); break;
    case Handle::p1: shift(scene.bezier.p1, offset); break;
    case Handle::p2: shift(scene.bezier.p2, offset); break;
    case Handle::p3: shift(scene.bezier.p3, offset); break;
    case Handle::none: break;
  }
}

void turn(Scene& scene, const Frame& frame, const Grip& grip, double angle) {
  if (grip.handle == Handle::eye) {
    const double sign = mirrorOf(scene).z;
    const Mat3 turned = rotationAbout(grip.direction * Vec3(sign, sign, 1), angle) * axesOf(scene.camera);
    setAngles(scene.camera, eulerAngles(turned, EulerOrder::yxz));
    return;
  }
  Object& object = scene.objects[scene.pick.object];
  const double sign = glm::determinant(frame.picked()->worldFromParent) < 0 ? -1 : 1;
  const Mat3 turned = rotationAbout(inParent(*frame.picked(), grip.direction), sign * angle) *
                      eulerMatrix(object.rotation, object.rotationOrder);
  object.rotation = tidy(eulerAngles(turned, object.rotationOrder), 100);
}

double distanceToSegment(const Vec2& p, const Vec2& a, const Vec2& b) {
  const double length = glm::dot(b - a, b - a);
  return glm::distance(p, length > 0 ? glm::mix(a, b, glm::clamp(glm::dot(p - a, b - a) / length, 0.0, 1.0)) : a);
}

}  // namespace

std::vector<Grip> gripsOf(const View& view, double scale) {
  if (view.kind != ViewKind::observer || view.viewpoint.morph != 1) return {};
  const Frame& frame = *view.frame;
  const Pick& pick = frame.scene.pick;
  std::vector<Grip> grips = pointGrips(view);
  const auto chosen = std::ranges::find_if(grips, [&](const Grip& grip) {
    return grip.handle == pick.handle && grip.kind != Kind::slide &&
           (grip.handle != Handle::light || grip.light == pick.light);
  });
  if (chosen == grips.end()) return grips;

  Grip grip = *chosen;
  const bool isObject = pick.handle == Handle::object;
  const bool turns = pick.tool == Tool::rotate && (isObject || pick.handle == Handle::eye);
  grip.kind = turns ? Kind::turn : pick.tool == Tool::scale && isObject ? Kind::stretch : Kind::slide;
  Mat3 axes(1);
  if (pick.axes == GizmoAxes::own || grip.kind == Kind::stretch) {
    if (pick.handle == Handle::eye || pick.handle == Handle::at || pick.handle == Handle::up) axes = frame.camera.axes;
    if (isObject) {
      const Object& object = frame.scene.objects[pick.object];
      axes = Mat3(frame.picked()->worldFromParent) * eulerMatrix(object.rotation, object.rotationOrder);
    }
  }
  Drawing unused;
  const double length = worldPen(unused, view, scale).lengthOf(kGizmoPixels, grip.origin);
  for (grip.axis = 0; grip.axis < 3; ++grip.axis) {
    grip.direction = unitOr(axes[grip.axis], unitAxis(grip.axis));
    grip.shape = turns
                     ? arcAbout(grip.origin, grip.direction, grip.origin + perpendicularTo(grip.direction) * length)
                     : std::vector{grip.origin + grip.direction * (length / 5), grip.origin + grip.direction * length};
    grips.push_back(grip);
  }
  return grips;
}

std::optional<Grip> gripAt(const View& view, double scale, const Vec2& pixel, double reach) {
  Drawing unused;
  const Pen pen = worldPen(unused, view, scale);
  std::optional<Grip> best;
  for (const Grip& grip : gripsOf(view, scale)) {
    for (std::size_t i = 0; i < grip.shape.size(); ++i) {
      const auto a = pen.project(grip.shape[i]);
      const auto b = pen.project(grip.shape[std::min(i + 1, grip.shape.size() - 1)]);
      if (!a || !b) continue;
      const double distance = distanceToSegment(pixel, *a, *b) - (grip.axis < 0 ? 3 * scale : 0);  // Points win ties.
      if (distance < reach) std::tie(best, reach) = std::pair(grip, distance);
    }
  }
  return best;
}

void drawGrips(const View& view, const ViewStyle& look, const std::optional<Grip>& hot, Drawing& drawing) {
  const Palette& palette = paletteOf(view, look);
  const Pen pen = worldPen(drawing, view, look.scale);
  for (const Grip& grip : gripsOf(view, look.scale)) {
    const bool lit = hot && hot->handle == grip.handle && hot->axis == grip.axis && hot->light == grip.light;
    if (grip.axis < 0) {
      if (lit) pen.dot(grip.origin, faded(palette.text, 0.4), 24);
      if (grip.kind == Kind::slide || grip.handle == Handle::object) pen.dot(grip.origin, palette.camera, 9);
      continue;
    }
    const Ink ink{palette.axes[grip.axis], lit ? 6 : 3.5};
    pen.path(grip.shape, {Color(palette.backdrop, 0.8), ink.width + 3});
    if (grip.kind == Kind::slide) pen.arrow(grip.shape, ink);
    if (grip.kind != Kind::slide) pen.path(grip.shape, ink);
    if (grip.kind == Kind::stretch) pen.dot(grip.shape.back(), ink.color, ink.width + 9);
  }
}

Scene dragged(Scene scene, const View& view, const Grip& grip, const Vec2& from, const Vec2& to) {
  const Ray first = rayThrough(view, from);
  const Ray last = rayThrough(view, to);
  const Vec3& facing = view.viewpoint.toObserver;
  switch (grip.kind) {
    case Kind::free:
      move(scene, view, grip, onPlane(last, grip.origin, facing) - onPlane(first, grip.origin, facing));
      break;
    case Kind::slide: move(scene, view, grip, grip.direction * (alongLine(last, grip) - alongLine(first, grip))); break;
    case Kind::turn: turn(scene, *view.frame, grip, turnOf(view, grip, first, last)); break;
    case Kind::stretch: {
      Vec3 factors(grip.axis < 0 ? std::exp((to.x - from.x + to.y - from.y) * 3 / view.rect.height) : 1);
      if (grip.axis >= 0) factors[grip.axis] = alongLine(last, grip) / std::max(alongLine(first, grip), 1e-9);
      Vec3& scale = scene.objects[scene.pick.object].scale;
      scale = tidy(scale * factors, glm::length(scale));
    }
  }
  return scene;
}

void pickAt(Scene& scene, const View& view, const Vec2& pixel) {
  const Frame& frame = *view.frame;
  if (const auto joint = jointAt(view, pixel)) {
    scene.pick = {.object = scene.pick.object,
                  .node = *joint,
                  .light = scene.pick.light,
                  .tool = scene.pick.tool,
                  .axes = scene.pick.axes};
    return;
  }
  const Instance* instance = nullptr;
  Hit nearest;
  if (view.kind == ViewKind::observer) {
    const Viewpoint& viewpoint = view.viewpoint;
    const Instance* picked = frame.picked();
    for (const Instance& other : frame.instances) {
      if (other.object == kGroundObject || (viewpoint.morph == 0 && &other != picked)) continue;
      const Mat4 world = viewpoint.worldFromObject(other);
      for (const Hit& hit : hitsOf(other, viewpoint.clipFromWorld() * world, ndcOf(view, pixel))) {
        const bool cut = (glm::inverse(viewpoint.clipFromSpace) * hit.clip).w < viewpoint.smallestW;
        if (cut || (instance != nullptr && hit.clip.z / hit.clip.w >= nearest.clip.z / nearest.clip.w)) continue;
        instance = &other;
        nearest = hit;
      }
    }
    scene.pick.handle = instance != nullptr ? Handle::object : Handle::none;
  } else if (view.kind == ViewKind::camera && frame.viewport.contains(pixel)) {
    const Vec2 resolution(frame.windowSize);
    const Vec2 cell = glm::floor((pixel - frame.viewport.corner()) / frame.viewport.size() * resolution);
    if (!view.fixed)
      scene.probe = {scene.probe.show || !scene.picking.show, glm::round((cell + 0.5) / resolution * 1e5) / 1e5};
    if (const PixelTrace trace = tracePixel(frame, cell); trace.front) {
      instance = &frame.instances[trace.fragments[*trace.front].instance];
      nearest = trace.fragments[*trace.front];
    }
  }
  scene.pick.node = scene.pick.vertex = scene.pick.triangle = -1;
  if (instance == nullptr || instance->object == kGroundObject) return;
  const Vec3& weights = nearest.barycentric;
  const int corner = weights.x >= std::max(weights.y, weights.z) ? 0 : weights.y >= weights.z ? 1 : 2;
  scene.pick.object = instance->object;
  if (instance->model->nodes.size() > 1) scene.pick.node = static_cast<int>(instance->node);
  // A vertex's coordinates would stand beside those of the picking ray's pixel.
  if (view.kind == ViewKind::camera && scene.picking.show && !scene.probe.show) return;
  scene.pick.triangle = nearest.primitive == Primitive::triangle ? static_cast<int>(nearest.element) : -1;
  scene.pick.vertex = static_cast<int>(instance->positionsOf(nearest.element, nearest.primitive)[corner]);
}

}  // namespace pinhole
