#include "homework/exercise_views.h"

#include <fmt/format.h>

#include <algorithm>

namespace pinhole {

namespace {

void addTarget(ViewList& list, const Problem& problem, bool ghost, Assets& assets) {
  if (list.views.back().kind != ViewKind::camera) return;
  const Scene& shown = list.frame->scene;
  Scene scene = problem.frame->scene;
  scene.view = shown.view;
  scene.show.names = scene.probe.show = false;
  if (ghost) scene.skinning.skeleton = false;  // Its marks would lie over the student's own, at full strength.
  scene.pick = {.object = scene.pick.object};

  View& own = list.views.back();
  View target = own;
  target.frame = std::make_shared<const Frame>(resolve(scene, assets, own.size()));
  target.ghost = ghost;
  own.title = ghost ? "Yours, and the target as a ghost" : "Yours";
  target.title = ghost ? own.title : "Target";
  if (!ghost) {
    own.visible.width = static_cast<int>(own.rect.width * shown.compare.wipe.x);
    target.visible.x += own.visible.width;
    target.visible.width -= own.visible.width;
  }
  list.views.push_back(std::move(target));
}

/// The picked object's world matrix, with another in place of one of its factors. Nothing if it has no such factor.
std::optional<Mat4> worldWith(const Frame& frame, std::string_view factor, const Mat4& matrix) {
  if (frame.picked() == nullptr) return std::nullopt;
  if (factor == "matrix") return matrix;
  std::vector<Factor> factors = worldFactorsOf(frame.scene, *frame.picked());
  const auto found = std::ranges::find(factors, factor, &Factor::name);
  if (found == factors.end()) return std::nullopt;
  found->matrix = matrix;
  Mat4 product(1);
  for (const Factor& each : factors) product *= each.matrix;
  return product;
}

/// The change by which a matrix takes the place of the one that is asked for. Nothing if that has no place in a scene.
std::optional<Assignment> placeOf(const std::string& name, const Mat4& matrix, const Frame& frame) {
  const ResolvedCamera& camera = frame.camera;
  const Mat4 flip = scaling({1, 1, -1});
  const std::string view = "camera.view_matrix";
  const std::string projection = "camera.projection_matrix";
  if (const Field* field = findField(name); field != nullptr && field->type == FieldType::matrix)
    return {{name, matrix}};
  if (name == "view.matrix") return {{view, matrix}};
  if (name == "view.rotate") return {{view, matrix * translation(-camera.eye)}};
  if (name == "view.translate") return {{view, Mat4(glm::transpose(camera.axes)) * matrix}};
  if (name == "projection.matrix") return {{projection, matrix}};
  if (name == "projection.deform") return {{projection, flip * matrix}};
  if (name == "viewport.matrix")
    return {{projection, glm::inverse(frame.windowFromNdc()) * matrix * camera.clipFromCamera}};
  const std::string factor = name == "rotation.matrix" ? "rotate" : name.starts_with("world.") ? name.substr(6) : "";
  if (const auto world = worldWith(frame, factor, matrix))
    return {{fmt::format("objects.{}.matrix", frame.scene.pick.object), *world}};
  return std::nullopt;
}

/// The problem's scene through its camera alone, with something in it to look at.
Scene stageOf(const Frame& frame) {
  Scene scene = frame.scene;
  scene.view = {};
  scene.show = {.edges = scene.show.edges};
  scene.probe = {};
  scene.pick = {};
  scene.camera.zNear = frame.camera.zNear;
  scene.camera.zFar = frame.camera.zFar;
  if (scene.objects.empty()) {
    const double size = 0.22 * (frame.camera.box[3] - frame.camera.box[2]);
    scene.objects = {
        {.model = "builtin:teapot", .position = frame.camera.at - Vec3(0, 0.7 * size, 0), .scale = Vec3(size)}};
  }
  return scene;
}

ViewList comparisonOf(const Problem& problem, const Mat4& typed, Assets& assets, const Rect& area, int gap) {
  const Frame& frame = *problem.frame;
  const std::string& name = problem.exercise.ask;
  const bool changesFrame = name == "normal.matrix" || name == "shadow.matrix";  // No key holds these.
  Scene scene = stageOf(frame);
  std::array<std::string, 2> sets;
  if (const std::optional<Assignment> change = placeOf(name, typed, frame)) {
    sets[0] = formatAssignment(*change);
  } else if (!changesFrame) {  // Any other matrix is shown by what it does to a teapot.
    const auto* linear = std::get_if<Mat3>(&problem.answer.value);
    const Mat4 right = linear != nullptr ? Mat4(*linear) : std::get<Mat4>(problem.answer.value);
    scene = {.objects = {{.model = "builtin:teapot", .matrix = right}}, .background = scene.background};
    scene.cull.face = CullFace::none;
    pinCamera(scene, assets, 1);
    sets[0] = formatAssignment({"objects.0.matrix", typed});
  }
  scene.compare = {.mode = CompareMode::side, .variants = {{"Your matrix", sets[0]}, {"The right one", sets[1]}}};
  ViewList list = makeViews(scene, assets, area, gap);
  for (View& view : list.views) view.fixed = true;
  if (!changesFrame) return list;

  Frame wrong = *list.views.front().frame;
  if (name == "shadow.matrix" && wrong.shadow) wrong.shadow->matrix = typed;
  for (Instance& instance : wrong.instances) {
    if (name == "normal.matrix" && instance.object == frame.scene.pick.object) instance.normalMatrix = Mat3(typed);
  }
  list.views.front().frame = std::make_shared<const Frame>(std::move(wrong));
  return list;
}

}  // namespace

void addExerciseViews(ViewList& list, const Tutor& tutor, Assets& assets, const Rect& area, int gap) {
  const Problem* problem = tutor.problem();
  const std::optional<Verdict>& verdict = tutor.verdict();
  if (problem == nullptr || tutor.showsAnswer() || (verdict && verdict->right())) return;
  try {
    if (problem->exercise.kind() == Exercise::Kind::match) addTarget(list, *problem, tutor.ghost, assets);
    if (verdict && verdict->typed && tutor.showsMatrix)
      list.views = comparisonOf(*problem, *verdict->typed, assets, area, gap).views;
  } catch (const BadValue&) {  // Numbers that are too large to draw with.
  }
}

}  // namespace pinhole
