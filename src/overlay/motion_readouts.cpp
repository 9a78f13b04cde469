#include "overlay/motion_readouts.h"

#include <algorithm>

#include "geometry/bezier.h"
#include "pipeline/arcball.h"
#include "pipeline/keyframes.h"
#include "pipeline/picking.h"
#include "pipeline/pose.h"
#include "scene/rotation.h"

namespace pinhole::readouts {

namespace {

constexpr std::size_t kMostTargets = 8;

PosedNodes nodesOf(const Frame& frame, const Instance& instance) {
  return poseNodes(frame.scene.objects[instance.object], *instance.model, frame.scene.animation.time);
}

void addRay(Readout& lines, const std::string& space, const PickingRay& ray) {
  lines.insert(lines.end(),
               {row(space + "_near", space + " near", ray.start), row(space + "_far", space + " far", ray.end)});
}

Readout curve(const Frame& frame) {
  const Bezier& study = frame.scene.bezier;
  const double t = swungByClock(study.t, frame.scene);
  const double u = 1 - t;
  const CasteljauSteps steps = casteljauSteps(study.curve(), t);
  Readout lines{row("t", "t", t),
                row("q0", "q₀", steps.first[0]),
                row("q1", "q₁", steps.first[1]),
                row("q2", "q₂", steps.first[2]),
                row("r0", "r₀", steps.second[0]),
                row("r1", "r₁", steps.second[1]),
                row("point", "p(t)", steps.point),
                plain(row("weights", "weights", Vec4(u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t))),
                row("tangent", "3(r₁ − r₀)", 3.0 * (steps.second[1] - steps.second[0]))};
  return lines;
}

}  // namespace

Readout node(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.picked();
  if (instance == nullptr) return {note("No object is picked.")};
  const Model& model = *instance->model;
  const auto picked = static_cast<std::size_t>(frame.scene.pick.node);
  const std::size_t index = picked < model.nodes.size() ? picked : instance->node;
  const Node& own = model.nodes[index];
  const PosedNodes nodes = nodesOf(frame, *instance);
  Readout lines{row("name", "node", titleOfNode(model, index)),
                row("parent", "parent", own.parent < 0 ? "the model" : titleOfNode(model, own.parent))};
  if (own.mesh)
    lines.push_back(row("triangles", "triangles", static_cast<double>(model.meshes[*own.mesh].triangleCount())));
  lines.push_back(matrix("local", "local: in its parent's frame", nodes.parentFromNode[index]));
  lines.push_back(matrix("model", "in the model: M = its parent's M · local", nodes.modelFromNode[index]));
  lines.push_back(onlyByName(matrix("world", "in the world", instance->worldFromModel * nodes.modelFromNode[index])));
  if (own.skin) lines.push_back(note("Its mesh is skinned, so the joints place it, and these matrices do not."));
  const Skin* skin = skinOf(*instance);
  if (skin == nullptr) return lines;
  if (const auto joint = std::ranges::find(skin->joints, index); joint != skin->joints.end()) {
    const Mat4& inverseBind = skin->jointFromMesh[joint - skin->joints.begin()];
    lines.push_back(matrix("inverse_bind", "B⁻¹, the inverse of its bind pose", inverseBind));
    lines.push_back(matrix("skinning", "M·B⁻¹", nodes.modelFromNode[index] * inverseBind));
  }
  return lines;
}

Readout keyframe(const Frame& frame, const Measurements&) {
  const Scene& scene = frame.scene;
  if (frame.picked() == nullptr || scene.objects[scene.pick.object].keyframes.empty())
    return {note("The picked object has no keyframes.")};
  const Object& object = scene.objects[scene.pick.object];
  const KeyframeSpan span = keyframeSpanOf(object, scene.animation.time);
  const KeyedTransform keyed = keyedAt(object, scene.keyframing.blend, scene.animation.time);
  const Vec2 times(object.keyframes[span.from].time, object.keyframes[span.to].time);
  Readout lines{worded(plain(row("times", "t₀, t₁", times)),
                       fmt::format("{} s to {} s", shortNumber(times.x), shortNumber(times.y))),
                row("u", "u", span.u), row("position", "position", keyed.position), row("scale", "scale", keyed.scale)};
  if (scene.keyframing.blend != KeyframeBlend::matrix) {
    const Quat q = glm::quat_cast(keyed.rotation);
    lines.push_back(quaternionRow("q", "q", q.w < 0 ? -q : q));
  }
  const double determinant = glm::determinant(keyed.rotation);
  lines.push_back(row("det", "det R", determinant));
  lines.push_back(matrix("matrix", "K(t) = T·R·S", keyed.matrix()));
  if (determinant < 0.999) lines.push_back(warning("A blend of two rotation matrices is no rotation: it shrinks."));
  return lines;
}

Readout skin(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.picked();
  if (instance == nullptr || skinOf(*instance) == nullptr) return {note("The picked mesh has no skin.")};
  if (frame.withPickedVertex() == nullptr) return {note("Click the skin to pick one of its vertices.")};
  const auto vertex = static_cast<std::uint32_t>(frame.scene.pick.vertex);
  const Pose& pose = *instance->pose;
  const Skin& own = *skinOf(*instance);
  const JointWeights influences = influencesOf(pose, instance->mesh(), vertex);
  const Vec3 origin = instance->mesh().origin;
  const Vec3 bind = morphed(pose, instance->mesh(), vertex, instance->unposed(vertex)).position;
  const bool inverseBind = frame.scene.skinning.inverseBind;
  Readout lines{row("bind", "v", bind + origin)};
  for (int i = 0; i < 4; ++i) {
    if (influences.weights[i] == 0) continue;
    const std::size_t joint = influences.joints[i];
    const std::string name = titleOfNode(*instance->model, own.joints[joint]);
    lines.push_back(onlyByName(row("joint", "joint", name)));
    lines.push_back(row("weight", "w, " + name, double{influences.weights[i]}));
    if (inverseBind) lines.push_back(row("local", "B⁻¹v", transformPoint(own.jointFromMesh[joint], bind + origin)));
    lines.push_back(row("moved", inverseBind ? "M·B⁻¹v" : "M·v", transformPoint(pose.joints[joint], bind) + origin));
  }
  const Mat4 blend = skinMatrixOf(pose, influences);
  const double determinant = glm::determinant(Mat3(blend));
  lines.push_back(row("skinned", "v′", instance->posedPosition(vertex) + origin));
  lines.push_back(matrix("matrix",
                         pose.method == SkinningMethod::dualQuaternions ? "the blended dual quaternion"
                         : inverseBind                                  ? "Σ wᵢ·Mᵢ·Bᵢ⁻¹"
                                                                        : "Σ wᵢ·Mᵢ",
                         blend));
  lines.push_back(row("det", "its det", determinant));
  if (std::abs(determinant) < 0.4 * std::abs(glm::determinant(Mat3(pose.joints[strongestOf(influences)]))))
    lines.push_back(warning("The blended matrix is no rotation: it pinches the skin."));
  return lines;
}

Readout morph(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.picked();
  if (instance == nullptr || !instance->pose || instance->mesh().morphTargets.empty())
    return {note("The picked mesh has no morph targets.")};
  if (frame.withPickedVertex() == nullptr) return {note("Click the mesh to pick one of its vertices.")};
  const auto vertex = static_cast<std::uint32_t>(frame.scene.pick.vertex);
  const Mesh& mesh = instance->mesh();
  const Pose& pose = *instance->pose;
  Readout lines{row("base", "v", instance->unposed(vertex).position + mesh.origin)};
  for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
    const auto active = std::ranges::find(pose.targets, i, &ActiveTarget::target);
    const double weight = active != pose.targets.end() ? active->weight : 0;
    const Vec3 offset = mesh.morphTargets[i].positions[vertex];
    if (mesh.morphTargets.size() > kMostTargets && weight * offset == Vec3(0)) continue;
    const std::string name = titleOfTarget(mesh, i);
    lines.insert(lines.end(), {row("weight", "w, " + name, weight), row("offset", "d, " + name, offset)});
  }
  const Vec3 sum = morphed(pose, mesh, vertex, instance->unposed(vertex)).position;
  lines.push_back(row("morphed", "v + Σ w·d", sum + mesh.origin));
  return lines;
}

Readout picking(const Frame& frame, const Measurements&) {
  if (!frame.picking) return {};
  const PickingTrace& trace = *frame.picking;
  Readout lines{row("window", "window", trace.window), row("ndc", "NDC", trace.ndc)};
  if (!trace.hasRay) {
    lines.push_back(warning("The typed matrices take this pixel back to no ray."));
    return lines;
  }
  addRay(lines, "camera", trace.camera);
  addRay(lines, "world", trace.world);
  lines.push_back(onlyByName(row("direction", "direction", glm::normalize(trace.world.end - trace.world.start))));
  if (const Instance* picked = frame.picked()) {
    if (const auto own = inObjectSpace(trace.world, *picked)) addRay(lines, "object", *own);
  }
  std::size_t met = 0;
  std::size_t tested = 0;
  std::size_t triangles = 0;
  for (const PickingTest& test : trace.tests) {
    const std::size_t count = frame.instances[test.instance].mesh().triangleCount();
    met += test.inVolume ? 1 : 0;
    tested += test.inVolume ? count : 0;
    triangles += count;
  }
  lines.push_back(countRow("volumes", "volumes met", met, trace.tests.size()));
  lines.push_back(countRow("tested", "triangles tested", tested, triangles));
  if (!trace.nearest) {
    lines.push_back(row("hit", "hit", "nothing"));
    return lines;
  }
  const PickingTest& nearest = trace.tests[*trace.nearest];
  const Instance& instance = frame.instances[nearest.instance];
  const RayHit& hit = nearest.hit.value();
  std::string name = titleOf(frame.scene.objects[instance.object]);
  if (instance.model->nodes.size() > 1) name += ", " + titleOfNode(*instance.model, instance.node);
  lines.insert(lines.end(), {row("hit", "hit", name), row("triangle", "triangle", static_cast<double>(hit.triangle)),
                             row("t", "t", hit.t), plain(row("barycentric", "weights", hit.barycentric)),
                             row("point", "point, world", trace.world.at(hit.t))});
  return lines;
}

Readout arcball(const Frame& frame, const Measurements&) {
  if (!frame.scene.arcball.show) return {};
  const ArcballTurn turn = arcballTurnOf(frame.scene.arcball);
  return {note("In the viewer's axes. z = √(1 − x² − y²), a = normalize(p₀ × p₁), cos θ = p₀·p₁"),
          row("p0", "p₀", turn.p0),
          row("p1", "p₁", turn.p1),
          row("axis", "a", turn.axis),
          angleRow("arc", "θ", turn.arc),
          angleRow("angle", "turn", turn.angle),
          quaternionRow("q", "q", glm::angleAxis(glm::radians(turn.angle), turn.axis))};
}

Readout bezier(const Frame& frame, const Measurements&) {
  const Bezier& study = frame.scene.bezier;
  if (study.show == BezierStudy::off) return {};
  if (study.show == BezierStudy::curve) return curve(frame);
  const double t = swungByClock(study.t, frame.scene);
  const PatchPoint point = pointOn(teapotPatches()[study.patch], study.s, t);
  Readout lines{row("t", "t", t), row("point", "p(s, t)", point.position), row("along_s", "∂p/∂s", point.alongS),
                row("along_t", "∂p/∂t", point.alongT), row("normal", "N", unitOr(point.normal, Vec3(0)))};
  if (glm::length(point.alongS) < 1e-9)
    lines.push_back(warning("This row is drawn into one point, so ∂p/∂s = 0. N is that of the surface beside it."));
  return lines;
}

}  // namespace pinhole::readouts
