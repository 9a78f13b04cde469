#include <algorithm>
#include <map>
#include <utility>

#include "overlay/marks.h"
#include "overlay/readout_lines.h"
#include "pipeline/clipping.h"
#include "pipeline/pose.h"
#include "pipeline/trace.h"
#include "scene/camera_forms.h"

// The numbers of the vertex stages.

namespace pinhole::readouts {

namespace {

constexpr const char* kNoObject = "No object is picked.";
constexpr const char* kNoVertex = "Click an object to pick one of its vertices.";
constexpr std::size_t kLongestListing = 24;

std::string_view projectionFormula(const Frame& frame) {
  const Camera& camera = frame.scene.camera;
  if (frame.camera.leftHanded) return {};
  if (camera.projection == Projection::oblique) return {};
  if (camera.projection == Projection::orthographic) {
    return R"(\frac2{r-l} 0 0 -\frac{r+l}{r-l}  0 \frac2{t-b} 0 -\frac{t+b}{t-b}  )"
           R"(0 0 -\frac2{f-n} -\frac{f+n}{f-n}  0 0 0 1)";
  }
  return camera.shift == Vec2(0)
             ? R"(\frac{c}{aspect} 0 0 0  0 c 0 0  0 0 -\frac{f+n}{f-n} -\frac{2nf}{f-n}  0 0 -1 0)"
             : R"(\frac{c}{aspect} 0 2shift_x 0  0 c 2shift_y 0  0 0 -\frac{f+n}{f-n} -\frac{2nf}{f-n}  0 0 -1 0)";
}

/// The picked instance. While a node is picked and no vertex, it has that node's matrices, even if that has no mesh.
std::optional<Instance> pickedFrameOf(const Frame& frame) {
  if (frame.picked() == nullptr) return std::nullopt;
  Instance instance = *frame.picked();
  const auto node = static_cast<std::size_t>(frame.scene.pick.node);
  if (node == instance.node || node >= instance.model->nodes.size() || frame.withPickedVertex() != nullptr)
    return instance;
  const Object& object = frame.scene.objects[instance.object];
  instance.origin = Vec3(0);
  instance.modelFromNode = poseNodes(object, *instance.model, frame.scene.animation.time).modelFromNode[node];
  instance.worldFromObject = instance.worldFromModel * instance.modelFromNode;
  const bool naive = frame.scene.shading.normalMatrix == NormalMatrix::naive;
  instance.normalMatrix = naive ? Mat3(instance.worldFromObject) : normalMatrix(instance.worldFromObject);
  return instance;
}

}  // namespace

Readout stages(const Frame& frame, const Measurements&) {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  for (const Instance& instance : frame.instances) {
    vertices += instance.skipped ? 0 : instance.surface->positions.size();
    triangles += instance.skipped ? 0 : instance.mesh().triangleCount();
  }
  return {heading("Vertex shader: programmable"),
          row("vertices", "vertices in", static_cast<double>(vertices)),
          heading("Rasterizer: hard-wired"),
          row("triangles", "triangles in", static_cast<double>(triangles)),
          heading("Fragment shader: programmable"),
          row("lights", "lights", static_cast<double>(frame.lights.size())),
          heading("Output merger: hard-wired"),
          worded(row("pixels", "pixels out", Vec2(frame.windowSize)),
                 fmt::format("{} × {}", frame.windowSize.x, frame.windowSize.y))};
}

Readout model(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.picked();
  if (instance == nullptr) return {note(kNoObject)};
  const Mesh& mesh = instance->mesh();
  const std::span<const Instance> parts = groupedByObject(frame.instancesOf(instance->object)).front();
  Vec3 counts(0);
  for (const Instance& part : parts)
    counts += Vec3(part.mesh().positions.size(), part.mesh().polygonCount(), part.mesh().triangleCount());
  Readout lines{row("vertices", "vertices", counts[0]), row("polygons", "polygons", counts[1]),
                row("triangles", "triangles", counts[2]), row("size", "size", ownBoundsOf(parts).size())};
  if (const std::size_t nodes = instance->model->nodes.size(); nodes > 1)
    lines.push_back(row("nodes", "nodes", static_cast<double>(nodes)));
  if (instance->windingFlipped) lines.push_back(warning("Wound clockwise in its file, and turned outward."));
  if (instance->twoSided && mesh.triangleCount() > 0 && !instance->model->physicallyBased) {
    lines.push_back(
        warning(mesh.winding == Winding::open ? "Open, so drawn two-sided." : "Wound both ways, so drawn two-sided."));
  }
  for (const std::string& notice : instance->model->notices) {
    if (mesh.winding != Winding::inward || notice.find("clockwise") == std::string::npos) lines.push_back(note(notice));
  }
  return lines;
}

Readout polygonList(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.picked();
  if (instance == nullptr) return {note(kNoObject)};
  const Mesh& mesh = instance->mesh();
  Readout lines{worded(row("header", "V  P", Vec2(mesh.positions.size(), mesh.polygonCount())),
                       fmt::format("{} {}", mesh.positions.size(), mesh.polygonCount()))};
  if (mesh.positions.size() + mesh.triangleCount() > kLongestListing) {
    lines.push_back(note("Too long to list here."));
    return lines;
  }
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    lines.push_back(row("vertex", fmt::format("vertex {}", i + 1), Vec3(mesh.positions[i]) + mesh.origin));
  }
  for (std::size_t first = 0; first < mesh.triangleCount();) {
    std::map<std::uint32_t, std::uint32_t> next;  // The polygon's outline, from its triangles' outer edges.
    const std::size_t end = first + facetOf(mesh, first).triangleCount;
    for (std::size_t corner = 3 * first; corner < 3 * end; ++corner) {
      if (mesh.edgesOf(corner / 3) >> corner % 3 & 1)
        next[mesh.corners[corner]] = mesh.corners[corner / 3 * 3 + (corner + 1) % 3];
    }
    std::string text = std::to_string(next.size()) + " ";
    std::uint32_t vertex = mesh.corners[3 * first];
    for (std::size_t left = next.size(); left > 0; --left)
      text += fmt::format(" {}", std::exchange(vertex, next[vertex]) + 1);
    lines.push_back(row("polygon", fmt::format("polygon {}", mesh.polygonOf(first) + 1), text));
    first = end;
  }
  return lines;
}

Readout world(const Frame& frame, const Measurements&) {
  const std::optional<Instance> instance = pickedFrameOf(frame);
  if (!instance) return {note(kNoObject)};
  const Object& object = frame.scene.objects[instance->object];
  Readout lines{matrix("matrix", "", instance->worldFromFile())};
  addDiagnosis(lines, diagnoseWorld(object));
  lines.push_back(row("det", "det L", glm::determinant(Mat3(instance->worldFromObject))));
  const std::string formula = addWorldFactors(lines, frame, *instance);
  lines.front().label = object.matrix && instance->modelFromNode == Mat4(1) ? "world, as typed" : "[L|t] = " + formula;
  return lines;
}

Readout normal(const Frame& frame, const Measurements&) {
  const std::optional<Instance> instance = pickedFrameOf(frame);
  if (!instance) return {note(kNoObject)};
  const bool naive = frame.scene.shading.normalMatrix == NormalMatrix::naive;
  const bool singular = isSingular(Mat3(instance->worldFromObject));
  Readout lines{matrix("matrix",
                       naive      ? "L, in place of L⁻ᵀ"
                       : singular ? "cofactors of L: it has no inverse"
                                  : "L⁻ᵀ",
                       instance->normalMatrix)};
  if (frame.withPickedVertex() == nullptr) return lines;
  const Vec3 n = instance->posed(frame.scene.pick.vertex).normal;
  const double angle = angleToSurface(*instance, n);
  lines.insert(lines.end(),
               {row("n", "n", n), row("naive", "Ln, unit", unitOr(Mat3(instance->worldFromObject) * n, Vec3(0))),
                row("right", "L⁻ᵀn, unit", unitOr(normalMatrix(instance->worldFromObject) * n, Vec3(0))),
                worded(row("angle", "to surface", angle), fmt::format("{:.1f}°", angle))});
  return lines;
}

Readout camera(const Frame& frame, const Measurements&) {
  const ResolvedCamera& lens = frame.camera;
  return {note(frame.scene.camera.viewMatrix ? "The directions that the typed matrix takes to x, y and z"
                                             : fmt::format("n = normalize({}), u = normalize(UP × n), v = n × u",
                                                           lens.leftHanded ? "AT − EYE" : "EYE − AT")),
          row("u", "u", lens.axes[0]), row("v", "v", lens.axes[1]), row("n", "n", lens.axes[2]),
          row("at_camera", "AT, camera", transformPoint(lens.cameraFromWorld, lens.at))};
}

Readout view(const Frame& frame, const Measurements&) {
  const CameraForm form = frame.scene.camera.form;
  const bool posed = (form == CameraForm::angles || form == CameraForm::engine) && !frame.camera.leftHanded;
  if (frame.scene.camera.viewMatrix) {
    Readout lines{matrix("matrix", "view, as typed", frame.camera.cameraFromWorld)};
    addDiagnosis(lines, diagnoseView(frame));
    return lines;
  }
  Readout lines{matrix("matrix", posed ? "view = [Rᵀ | −Rᵀ·EYE], with R = [u v n]" : "view = rotate · translate(−EYE)",
                       frame.camera.cameraFromWorld,
                       "u_x u_y u_z -u·EYE  v_x v_y v_z -v·EYE  n_x n_y n_z -n·EYE  0 0 0 1")};
  addViewFactors(lines, frame);
  return lines;
}

Readout projection(const Frame& frame, const Measurements&) {
  const ResolvedCamera& lens = frame.camera;
  if (frame.scene.camera.projectionMatrix) {
    Readout lines{matrix("matrix", "projection, as typed", lens.clipFromCamera)};
    addDiagnosis(lines, diagnoseProjection(frame));
    if (lens.typed->hasNear && lens.typed->hasFar)
      lines.push_back(plain(row("planes", "near, far", Vec2(lens.zNear, lens.zFar))));
    return lines;
  }
  const bool parallel = frame.scene.camera.projection != Projection::perspective;
  std::string label = !parallel                                              ? "perspective, c = cot(fovy/2)"
                      : frame.scene.camera.projection == Projection::oblique ? "orthographic · shear"
                                                                             : "orthographic";
  if (lens.leftHanded) label += ", z column negated";
  Readout lines{matrix("matrix", label, lens.clipFromCamera, projectionFormula(frame))};
  if (!lens.leftHanded) {
    const Vec4 third = glm::transpose(lens.clipFromCamera)[2];
    lines.insert(lines.end(), {row("row3", "row 3", third), row("unflipped", "unflipped", -third)});
    const Space space = frame.scene.view.space;
    lines[1].onlyByName = lines[2].onlyByName = space != Space::unflipped && space != Space::clip;
  }
  if (!lens.typed || (lens.typed->hasNear && lens.typed->hasFar))
    lines.push_back(plain(row("planes", "near, far", Vec2(lens.zNear, lens.zFar))));
  if (!lens.typed || !parallel) addProjectionFactors(lines, frame);
  lines.push_back(parallel ? plain(row("box", "l, r, b, t", lens.box)) : row("aspect", "aspect", lens.aspect));
  return lines;
}

Readout viewport(const Frame& frame, const Measurements&) {
  return {matrix("matrix", "x window = (x NDC + 1)/2 · width", frame.windowFromNdc(),
                 R"(\frac{w}2 0 0 \frac{w}2  0 \frac{h}2 0 \frac{h}2  0 0 \frac12 \frac12  0 0 0 1)"),
          row("size", "w, h", Vec2(frame.windowSize))};
}

Readout vertex(const Frame& frame, const Measurements& measured) {
  const Instance* instance = frame.withPickedVertex();
  if (instance == nullptr) return {note(kNoVertex)};
  const int index = frame.scene.pick.vertex;
  const PointTrace point = traceVertex(frame, *instance, index);
  const std::string owner = instance->model->nodes.size() > 1 ? titleOfNode(*instance->model, instance->node)
                                                              : titleOf(frame.scene.objects[instance->object]);
  Readout lines{note(fmt::format("Vertex {} of {}, counted from 0", index, owner))};
  if (instance->pose) {
    const PosedVertex bind = instance->unposed(index);
    lines.push_back(row("bind", "bind pose", bind.position + instance->origin));
    if (!instance->pose->joints.empty() && !instance->mesh().morphTargets.empty()) {
      const PosedVertex shaped = morphed(*instance->pose, instance->mesh(), index, bind);
      lines.push_back(row("morphed", "morphed", shaped.position + instance->origin));
    }
  }
  lines.insert(
      lines.end(),
      {row("object", "object", point.object),
       point.w.x == 1 ? row("world", "world", point.world) : row("world", "world", Vec4(point.world, point.w.x)),
       point.w.y == 1 ? row("camera", "camera", point.camera) : row("camera", "camera", Vec4(point.camera, point.w.y)),
       row("clip", "clip", point.clip)});
  if (measured.clip) lines.push_back(row("gpu_clip", "GPU clip", *measured.clip));
  if (point.ndc) lines.insert(lines.end(), {row("ndc", "NDC", *point.ndc), row("window", "window", *point.window)});
  if (outcodeOf(point.clip) != 0) lines.push_back(warning("Outside −w ≤ x, y, z ≤ w, so clipped before the divide."));
  return lines;
}

Readout similar(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.withPickedVertex();
  if (instance == nullptr) return {note(kNoVertex)};
  const PointTrace point = traceVertex(frame, *instance, frame.scene.pick.vertex);
  const double distance = frame.camera.distanceTo(point.world);
  if (frame.camera.parallel) return {note("A parallel projection does not foreshorten.")};
  if (distance <= 0) return {note("The vertex is not in front of EYE.")};
  const double plane = planeDistanceOf(frame.scene.camera);
  return {note("y′ / d = y / w"), row("y", "y", point.camera.y), row("w", "w", distance), row("d", "d", plane),
          row("projected", "y′", point.camera.y * plane / distance)};
}

Readout shadow(const Frame& frame, const Measurements&) {
  if (!frame.shadow) return {note("No shadow is cast.")};
  const bool point = frame.shadow->light.w != 0;
  Readout lines{row("light", "light", frame.shadow->light)};
  if (frame.groundHeight != 0) {
    lines.push_back(matrix("matrix", "I − (light⊗plane)/(plane·light)", frame.shadow->matrix));
  } else {
    lines.push_back(matrix("matrix", point ? "T(light)·M·T(−light)" : "along the light's direction",
                           frame.shadow->matrix,
                           point ? R"(1 -\frac{l_x}{l_y} 0 0  0 0 0 0  0 -\frac{l_z}{l_y} 1 0  0 -\frac1{l_y} 0 1)"
                                 : R"(1 -\frac{l_x}{l_y} 0 0  0 0 0 0  0 -\frac{l_z}{l_y} 1 0  0 0 0 1)"));
  }
  addShadowFactors(lines, frame);
  if (const Instance* instance = frame.withPickedVertex()) {
    const Vec4 cast = frame.shadow->matrix * Vec4(traceVertex(frame, *instance, frame.scene.pick.vertex).world, 1);
    lines.push_back(row("vertex", "vertex cast", cast));
    if (cast.w <= 0) lines.push_back(warning("w ≤ 0: it is not below the light, and casts nothing."));
  }
  return lines;
}

Readout objects(const Frame& frame, const Measurements&) {
  std::array<double, 2> counts{};
  for (const Instance& instance : frame.instances) counts[instance.skipped ? 1 : 0] += instance.object != kGroundObject;
  Readout lines{row("drawn", "objects sent", counts[0]), row("skipped", "skipped", counts[1])};
  if (frame.editedShaders) lines.push_back(warning("An edited shader may move anything, so nothing is skipped."));
  return lines;
}

Readout upload(const Frame&, const Measurements& measured) {
  return {worded(row("bytes", "last frame", static_cast<double>(measured.bytesSent)),
                 fmt::format("{} bytes", measured.bytesSent)),
          measured.drawMs ? worded(row("ms", "drawn in", *measured.drawMs), fmt::format("{:.1f} ms", *measured.drawMs))
                          : row("ms", "drawn in", "not timed")};
}

}  // namespace pinhole::readouts
