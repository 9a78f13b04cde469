#include <fmt/format.h>

#include "geometry/shapes.h"
#include "pipeline/navigation.h"
#include "pipeline/raster_walk.h"
#include "ui/light_panels.h"
#include "ui/model_panels.h"
#include "ui/motion_panels.h"
#include "ui/widgets.h"

// The controls and numbers of each stage of the pipeline.

namespace pinhole::ui {

namespace {

std::string pickedPrefix(const PanelContext& c) {
  return fmt::format("objects.{}.", c.scene().pick.object);
}

const Object* pickedObject(const PanelContext& c) {
  const Scene& scene = c.scene();
  return scene.pick.object < std::ssize(scene.objects) ? &scene.objects[scene.pick.object] : nullptr;
}

void addObject(const PanelContext& c, const Object& object) {
  c.attempt([&] { c.editor.addObject(object); });
}

void objectButtons(const PanelContext& c) {
  if (button(c, "Add…")) ImGui::OpenPopup("add");
  if (ImGui::BeginPopup("add")) {
    for (int i = 0; i < std::ssize(shapeNames()); ++i) {
      if (!item(c, i, shapeNames()[i])) continue;
      // Beside what is there, and of a size to match.
      const Bounds& bounds = c.frame().bounds;
      const double size = bounds.radius() > 0 ? tidy(bounds.radius() / 5, bounds.radius() * 100) : 1;
      const Vec3 place = bounds.empty() ? Vec3(0) : Vec3(bounds.center().x, bounds.max.y + size, bounds.center().z);
      addObject(c, {.model = fmt::format("builtin:{}", shapeNames()[i]),
                    .position = tidy(place, size * 100),
                    .scale = Vec3(size)});
    }
    if (item(c, -1, "A model file…")) c.state.wantsFile = Purpose::addModel;
    ImGui::EndPopup();
  }
  if (pickedObject(c) == nullptr) return;
  if (nextButton(c, "Duplicate")) addObject(c, *pickedObject(c));
  if (nextButton(c, "Remove")) c.attempt([&] { c.editor.removeObject(c.scene().pick.object); });
}

void vertexSection(const PanelContext& c) {
  if (!section(c, "The picked vertex", true)) return;
  readout(c, "vertex");
  field(c, "pick.vertex");
  if (c.frame().withPickedVertex() != nullptr && section(c, "Each multiplication")) readout(c, "trip");
}

void objectStage(const PanelContext& c) {
  field(c, "pick.object");
  objectButtons(c);
  const std::string object = pickedPrefix(c);
  if (pickedObject(c) != nullptr && section(c, "Model", true)) {
    const bool fromFile = isFileSource(pickedObject(c)->model);
    const UpAxis upAxis = pickedObject(c)->upAxis;
    fields(c, object, {"name", "model", fromFile ? "up_axis" : "detail", "visible"});
    if (fromFile) field(c, "recenter");
    if (pickedObject(c)->upAxis != upAxis) c.state.wantsFit = true;
    if (fromFile) field(c, object + "mend_winding");
    readout(c, "model");
    textureAlphaSwitch(c, c.scene().pick.object);
  }
  if (section(c, "Material", true)) {
    if (c.scene().shading.mode == ShadingMode::pbr) {
      fields(c, object + "material.", {"diffuse", "metallic", "roughness", "opacity", "texture"});
    } else {
      fields(c, object + "material.", {"ambient", "diffuse", "specular", "shininess", "opacity", "texture"});
    }
  }
  nodesSection(c, false);
  bezierSection(c);
  if (section(c, "As a polygon list")) readout(c, "file");
  if (section(c, "Vertex arrays")) {
    fields(c, "", {"upload", "animation.playing"});
    checkbox(c, "Time the drawing", c.state.timesDrawing);
    readout(c, "upload");
  }
  vertexSection(c);
}

void transformSteps(const PanelContext& c) {
  using Steps = std::vector<TransformStep>;
  const auto edit = [&](const std::function<void(Steps&)>& change) {
    c.edit([&](Scene& scene) { change(scene.objects[scene.pick.object].steps); });
  };
  const auto count = [&] { return static_cast<int>(pickedObject(c)->steps.size()); };
  for (int i = 0; i < count(); ++i) {
    const std::string step = fmt::format("{}steps.{}.", pickedPrefix(c), i);
    ImGui::PushID(i);
    rowLabel(c, fmt::format("Step {}", i + 1));
    if (button(c, "↑") && i > 0) edit([&](Steps& steps) { std::swap(steps[i], steps[i - 1]); });
    if (nextButton(c, "↓") && i + 1 < count()) edit([&](Steps& steps) { std::swap(steps[i], steps[i + 1]); });
    if (nextButton(c, "✕")) edit([&](Steps& steps) { steps.erase(steps.begin() + i); });
    fields(c, step, {"kind", "value"});
    if (i < count() && pickedObject(c)->steps[i].kind == StepKind::rotate) field(c, step + "angle");
    ImGui::PopID();
  }
  if (count() >= fieldOf("objects.0.steps").max) return;
  const auto add = [&](const TransformStep& step) { edit([&](Steps& steps) { steps.push_back(step); }); };
  if (button(c, "+ translate")) add({.kind = StepKind::translate, .value = {1, 0, 0}});
  if (nextButton(c, "+ rotate")) add({.kind = StepKind::rotate, .value = {0, 1, 0}, .angle = 45});
  if (nextButton(c, "+ scale")) add({.kind = StepKind::scale, .value = {2, 1, 1}});
  if (nextButton(c, "+ shear")) add({.kind = StepKind::shear, .value = {0.5, 0, 0}});
}

void worldStage(const PanelContext& c) {
  field(c, "pick.object");
  const std::string object = pickedPrefix(c);
  nodesSection(c, true);
  if (section(c, "World transform", true)) {
    fields(c, object, {"position", "rotation", "scale", "parent"});
    fields(c, "pick.", {"tool", "axes"});
    readout(c, "world");
  }
  if (pickedObject(c) != nullptr && section(c, "Further steps")) transformSteps(c);
  if (section(c, "Normals")) {
    fields(c, "", {"show.normals", "shading.normal_matrix"});
    readout(c, "normal");
  }
  if (section(c, "Rotation in four forms")) {
    field(c, "show.rotation");
    fields(c, object, {"rotation_order", "axis_angle", "quaternion"});
    const RotationForm form = c.scene().show.rotation;
    if (form == RotationForm::axisAngle || form == RotationForm::quaternion) field(c, "show.rotation_point");
    readout(c, "rotation");
  }
  if (section(c, "Slerp and quaternion algebra")) {
    fields(c, "slerp.", {"show", "from", "to", "t", "shortest"});
    readout(c, "slerp");
    heading(c, "Algebra");
    readout(c, "quaternions");
  }
  if (section(c, "Dot, cross and tensor product")) {
    fields(c, "vectors.", {"show", "a", "b"});
    if (c.scene().vectors.show == Product::tensor) field(c, "vectors.c");
    readout(c, "vectors");
  }
  arcballSection(c);
  animationSections(c);
  vertexSection(c);
}

void cameraStage(const PanelContext& c) {
  if (section(c, "Pose", true)) {
    wideChoice(c, "camera.form");
    switch (c.scene().camera.form) {
      case CameraForm::lookAt: break;
      case CameraForm::vrp: fields(c, "camera.", {"vrp", "vpn", "up", "plane"}); break;
      case CameraForm::angles: fields(c, "camera.", {"position", "angles"}); break;
      case CameraForm::steps: field(c, "camera.steps"); break;
      case CameraForm::engine:
        fields(c, "", {"camera.engine_position", "camera.engine_rotation", "pick.tool", "pick.axes"});
    }
    readout(c, "camera");
    readout(c, "view");
    if (button(c, "Fit to objects")) c.state.wantsFit = true;
    sameLineIfRoom(c.px(100));
    field(c, "camera.walk");
  }
  modelCamerasSection(c);
  if (section(c, "Lens and film")) {
    fields(c, "camera.", {"focal", "dolly", "shift", "aspect", "plane"});
    toggles(c, {"show.image_plane", "show.pinhole"});
  }
  pickingSection(c);
  if (section(c, "Right- and left-handed")) {
    field(c, "handedness");
    toggles(c, {"negate_z", "show.turning"});
  }
  vertexSection(c);
}

void clipStage(const PanelContext& c) {
  if (section(c, "Projection", true)) {
    wideChoice(c, "camera.projection");
    field(c, "camera.preset");
    const Projection projection = c.scene().camera.projection;
    field(c, projection == Projection::perspective ? "camera.aspect" : "camera.box");
    if (projection == Projection::oblique) fields(c, "camera.", {"oblique_angle", "oblique_depth"});
    readout(c, "projection");
    toggles(c, {"show.rays", "show.vanishing", "show.similar_triangles"});
    if (c.scene().show.similarTriangles) readout(c, "similar");
  }
  vertexSection(c);
  if (section(c, "Viewport")) readout(c, "viewport");
  if (section(c, "Frustum culling")) {
    field(c, "cull.frustum");
    readout(c, "objects");
  }
  if (section(c, "Planar shadow")) {
    toggles(c, {"shadow.show", "shadow.offset", "shadow.mask", "ground.show"});
    fields(c, "", {"shadow.method", "shadow.light", "ground.height", "ground.size", "ground.color"});
    readout(c, "shadow");
  }
}

void rasterizerStage(const PanelContext& c) {
  if (section(c, "Culling", true)) {
    fields(c, "cull.", {"face", "front"});
    toggles(c, {"cull.fix_mirror", "show.fates"});
    if (c.scene().show.fates) readout(c, "fates");
    readout(c, "facing");
    field(c, "pick.triangle");
  }
  if (section(c, "Clipping")) {
    fields(c, "show.", {"clipping", "clip_planes"});
    readout(c, "clipping");
  }
  if (section(c, "Pixels", true)) {
    toggles(c, {"raster.coarse", "antialias", "show.edges", "show.vertices"});
    field(c, "view.picture");
    if (!c.scene().raster.coarse) return;
    fields(c, "raster.", {"rows", "walk", "step"});
    const Walk walk = walkOf(c.frame());
    const int count = static_cast<int>(walk.steps.size());
    const auto goTo = [&](int step) { c.edit([&](Scene& scene) { scene.raster.step = step; }); };
    if (button(c, "◀ pixel")) goTo(std::max(static_cast<int>(walk.taken) - 1, 0));
    if (nextButton(c, "pixel ▶")) goTo((static_cast<int>(walk.taken) + 1) % (count + 1));
    readout(c, "raster");
  }
}

void fragmentStage(const PanelContext& c) {
  const std::string object = pickedPrefix(c);
  if (c.scene().probe.show) {
    if (section(c, "Lighting at the pixel", true)) readout(c, "lighting");
    if (section(c, "Interpolation", true)) readout(c, "interpolation");
    if (section(c, "The triangle's vertices")) readout(c, "corners");
    if (section(c, "Fragments on the pixel")) readout(c, "fragments");
  } else {
    readout(c, "probe");
  }
  if (section(c, "Lights", true)) lightsSection(c);
  if (section(c, "Face and vertex normals")) {
    fields(c, object, {"own_normals", "crease"});
    fields(c, "", {"show.normals", "view.picture"});
  }
  if (section(c, "Texture")) {
    fields(c, object, {"material.texture", "mapping"});
    fields(c, "texture.", {"wrap", "filter", "mipmap", "interpolation", "repeat", "units"});
    const bool shown = c.scene().view.layout == Layout::texture;
    if (button(c, "UV pane", 0, shown)) c.set("view.layout", shown ? "split" : "texture");
  }
  if (section(c, "Mipmaps")) {
    fields(c, "texture.", {"mipmap", "level"});
    toggles(c, {"texture.tint_levels", "show.footprint"});
    const bool shown = c.scene().view.layout == Layout::texture && c.scene().show.footprint;
    if (button(c, "Show the levels", 0, shown)) {
      c.edit([&](Scene& scene) {
        scene.view.layout = shown ? Layout::split : Layout::texture;
        scene.show.footprint = true;
      });
    }
    readout(c, "mipmap");
  }
  techniqueSections(c, object + "material.");
  const bool code = c.scene().view.shader >= 0;
  if (button(c, "Show the GLSL", 0, code)) c.edit([&](Scene& scene) { scene.view.shader = code ? -1 : 1; });
}

void blendingSection(const PanelContext& c) {
  field(c, "pick.object");
  field(c, pickedPrefix(c) + "material.opacity");
  fields(c, "blend.", {"preset", "source", "destination"});
  const auto isConstant = [](BlendFactor factor) {
    return factor >= BlendFactor::constantColor && factor <= BlendFactor::oneMinusConstantAlpha;
  };
  if (isConstant(c.scene().blend.source) || isConstant(c.scene().blend.destination)) field(c, "blend.constant");
  field(c, "blend.order");
  toggles(c, {"blend.premultiply", "blend.depth_write"});
  readout(c, "blending");
}

void mergerStage(const PanelContext& c) {
  if (section(c, "Depth test", true)) fields(c, "", {"depth.test", "depth.bits", "view.picture"});
  if (section(c, "Fragments on the pixel", true)) readout(c, "fragments");
  if (section(c, "Precision", true)) readout(c, "depth");
  if (section(c, "Blending")) blendingSection(c);
  if (section(c, "Samples")) {
    fields(c, "raster.", {"sampling", "coarse", "rows"});
    readout(c, "samples");
  }
  if (section(c, "Draw order")) {
    field(c, "pick.object");
    field(c, pickedPrefix(c) + "order");
    std::string order;
    const auto objects = groupedByObject(c.frame().instances);
    for (std::size_t i = 0; i < std::min<std::size_t>(objects.size(), 30); ++i) {
      const int index = objects[i].front().object;
      order += (i > 0 ? " → " : "") + (index == kGroundObject ? "ground" : titleOf(c.frame().scene.objects[index]));
    }
    paragraph(order, c.theme.palette().faint);
  }
}

void compareStage(const PanelContext& c) {
  static const std::vector<std::pair<std::string, std::vector<Variant>>> kReady{
      {"Flat, Gouraud, Phong",
       {{"Flat", "shading.mode=flat"}, {"Gouraud", "shading.mode=gouraud"}, {"Phong", "shading.mode=phong"}}},
      {"L and L⁻ᵀ", {{"L", "shading.normal_matrix=naive"}, {"L⁻ᵀ", "shading.normal_matrix=inverse_transpose"}}},
      {"Depth on and off", {{"Depth test on", "depth.test=true"}, {"Depth test off", "depth.test=false"}}},
      {"Affine and correct",
       {{"Affine", "texture.interpolation=affine"}, {"Perspective-correct", "texture.interpolation=perspective"}}}};
  const Compare& compare = c.scene().compare;
  for (const auto& [label, variants] : kReady) {
    const bool chosen = compare.mode != CompareMode::off && compare.variants == variants;
    if (label == kReady.front().first ? button(c, label, 0, chosen) : nextButton(c, label, chosen)) {
      c.edit([&ready = variants](Scene& scene) {
        scene.compare.variants = ready;
        if (scene.compare.mode == CompareMode::off) scene.compare.mode = CompareMode::side;
        if (ready.size() == 3) scene.compare.wipe = {0.4, 0.6};
      });
    }
  }
  field(c, "compare.mode");
  for (std::size_t i = 0; i < c.scene().compare.variants.size(); ++i) {
    heading(c, fmt::format("Variant {}", i + 1));
    fields(c, fmt::format("compare.variants.{}.", i), {"label", "set"});
  }
  if (button(c, "Add a variant") && compare.variants.size() < kMaxVariants)
    c.edit([](Scene& scene) { scene.compare.variants.emplace_back(); });
  if (nextButton(c, "Remove the last") && !compare.variants.empty())
    c.edit([](Scene& scene) { scene.compare.variants.pop_back(); });
  paragraph("A variant sets any keys, as in camera.fovy=20; cull.face=none. Point at a control's label to see its key.",
            c.theme.palette().faint);
}

}  // namespace

void drawStage(const PanelContext& c) {
  switch (c.scene().view.stage) {
    case Stage::matrices:
      for (const char* name : {"world", "normal", "view", "projection"}) readout(c, name, Detail::matrices);
      if (c.frame().withPickedVertex() != nullptr) vertexSection(c);
      break;
    case Stage::object: objectStage(c); break;
    case Stage::world: worldStage(c); break;
    case Stage::camera: cameraStage(c); break;
    case Stage::clip: clipStage(c); break;
    case Stage::rasterizer: rasterizerStage(c); break;
    case Stage::fragment: fragmentStage(c); break;
    case Stage::merger: mergerStage(c); break;
    case Stage::compare: compareStage(c); break;
  }
}

}  // namespace pinhole::ui
