#include "scene/patch.h"

#include <fmt/format.h>

#include "platform/paths.h"
#include "scene/camera_forms.h"
#include "scene/named_keys.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

/// Swings EYE around AT and blends the height seen at AT, so that an orbit keeps its distance and a dolly zoom keeps
/// its subject's size all the way.
void tweenPose(Camera& camera, const Camera& from, const Camera& to, double t) {
  if (!from.eye || !from.at || !to.eye || !to.at || distanceOf(from) == 0 || distanceOf(to) == 0) return;
  const Mat3 axes = glm::mat3_cast(slerp(glm::quat_cast(axesOf(from)), glm::quat_cast(axesOf(to)), t, true));
  const double distance = glm::mix(distanceOf(from), distanceOf(to), t);
  camera.eye = *camera.at + axes[2] * distance;
  const bool clearOfUp = from.up == to.up && std::abs(glm::dot(unitOr(to.up, axes[2]), axes[2])) < 0.99;
  camera.up = clearOfUp ? to.up : axes[1];
  setFocal(camera, distance / glm::mix(distanceOf(from) / focalOf(from), distanceOf(to) / focalOf(to), t));
}

void tweenRows(const std::vector<Field>& rows, void* from, void* blend, double t) {
  for (const Field& field : rows) {
    if (field.type == FieldType::group) {
      tweenRows(*field.children, field.child(from, 0), field.child(blend, 0), t);
      continue;
    }
    if (field.derived || field.type == FieldType::choice) continue;
    const Value first = field.get(from);
    const Value last = field.get(blend);
    if (field.key == "model" && first != last) return;  // Another object: it appears in its place.
    if (std::holds_alternative<Mat4>(first) && std::holds_alternative<Mat4>(last))
      field.set(blend, std::get<Mat4>(first) * (1 - t) + std::get<Mat4>(last) * t);
    const auto* a = std::get_if<Vec4>(&first);
    const auto* b = std::get_if<Vec4>(&last);
    if (a == nullptr || b == nullptr) continue;
    if (field.type == FieldType::list) {
      for (std::size_t i = 0; static_cast<double>(i) < std::min(a->x, b->x); ++i) {
        tweenRows(*field.children, field.child(from, i), field.child(blend, i), t);
      }
    } else if (!field.integer && *a != *b && field.key != "crease") {  // Each crease angle is a new mesh on the GPU.
      const bool byRatio = field.logarithmic && a->x > 0 && b->x > 0;
      field.set(blend, byRatio ? Vec4(a->x * std::pow(b->x / a->x, t), 0, 0, 0) : glm::mix(*a, *b, t));
    }
  }
}

}  // namespace

Assignment parseAssignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw BadValue(fmt::format("expected KEY=VALUE, not \"{}\"", text));
  const std::string_view key = trimmed(text.substr(0, equals));
  return {std::string(key), parseValue(key, text.substr(equals + 1))};
}

Patch parsePatch(std::string_view text) {
  Patch patch;
  for (const std::string_view part : split(text, ";")) patch.push_back(parseAssignment(part));
  return patch;
}

std::string formatAssignment(const Assignment& assignment) {
  return assignment.key + "=" + formatValue(fieldOf(assignment.key), assignment.value);
}

void overwrite(Patch& patch, const Patch& changes) {
  for (const Assignment& change : changes) {
    if (change.key.starts_with(kShaderPrefix))
      std::erase_if(patch, [&](const Assignment& a) { return a.key == change.key; });
    patch.push_back(change);
  }
}

bool isVariantSet(std::string_view key) {
  return key.starts_with("compare.variants.") && key.ends_with(".set");
}

std::string withVariantEdited(const std::string& set, const std::function<void(Patch&)>& edit) {
  Patch typed;
  try {
    typed = parsePatch(set);
  } catch (const BadValue&) {  // It is reported when the variant is shown.
    return set;
  }
  Patch edited = typed;
  edit(edited);
  if (edited == typed) return set;
  std::string text;
  for (const Assignment& assignment : edited) text += (text.empty() ? "" : "; ") + formatAssignment(assignment);
  return text;
}

void mapSources(Patch& patch, const SourceMap& map) {
  for (auto& [key, value] : patch) {
    auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) continue;
    if (fieldOf(key).type == FieldType::source && isFileSource(*text)) {
      *text = map({fieldOf(key).key == "model" ? Source::Kind::model : Source::Kind::texture, *text});
    }
    if (isVariantSet(key)) *text = withVariantEdited(*text, [&](Patch& inner) { mapSources(inner, map); });
  }
}

void dropFolders(Patch& patch) {
  mapSources(patch, [](const Source& source) { return lastPart(source.name); });
}

std::string titleOf(const Variant& variant) {
  return variant.label.empty() ? withVariantEdited(variant.set, dropFolders) : variant.label;
}

Scene patched(Scene scene, const Patch& patch, const PinCamera& pin) {
  for (const auto& [key, value] : patch) {
    const bool floating = !scene.camera.eye || !scene.camera.at;
    if (pin && floating && key.starts_with("camera.") && key != "camera.focal" && fieldOf(key).derived) pin(scene);
    setValue(scene, key, value);
  }
  return scene;
}

Patch difference(const Scene& from, const Scene& to) {
  Patch patch;
  Scene reached = from;
  forEachValue(to, [&](const std::string& key, const Field&, const Value& value) {
    if (getValue(reached, key) == value) return;
    // Only a list's length changes what later keys are compared with.
    if (fieldOf(key).type == FieldType::list) setValue(reached, key, value);
    patch.push_back({key, value});
  });
  for (const std::string& key : namedKeysOf(from)) {
    if (getNamedValue(to, key) == Value()) patch.push_back({key, Value()});
  }
  return patch;
}

Scene tween(const Scene& from, const Scene& to, double t) {
  if (t >= 1) return to;
  Scene blend = to;
  tweenRows(sceneFields(), const_cast<Scene*>(&from), &blend, t);
  for (auto& [name, numbers] : blend.shaderInputs.uniforms) {
    const auto first = from.shaderInputs.uniforms.find(name);
    if (first != from.shaderInputs.uniforms.end()) numbers = glm::mix(first->second, numbers, t);
  }
  if (from.camera != to.camera) tweenPose(blend.camera, from.camera, to.camera, t);
  // Near may be negative under a parallel projection, and then blends at another pace than far.
  if (Camera& camera = blend.camera;
      camera.zNear && ((camera.projection == Projection::perspective && *camera.zNear <= 0) ||
                       (camera.zFar && *camera.zNear >= *camera.zFar))) {
    camera.zNear = to.camera.zNear;
    camera.zFar = to.camera.zFar;
  }
  setMorph(blend.view, glm::mix(morphOf(from.view), morphOf(to.view), t));
  blend.animation = to.animation;
  return blend;
}

}  // namespace pinhole
