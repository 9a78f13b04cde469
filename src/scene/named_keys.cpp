#include "scene/named_keys.h"

#include <algorithm>

namespace pinhole {

namespace {

Field rowOf(std::string_view prefix, std::string_view label, FieldType type, std::string_view help) {
  Field field{{.type = type}, prefix, label, help};
  field.takesAuto = true;
  field.takesFewer = type == FieldType::numbers;
  field.count = field.takesFewer ? 4 : 1;
  return field;
}

/// Calls `visit(prefix, map)` for each map of a scene, which may be const.
template <class AnyScene, class Visit>
void forEachMap(AnyScene& scene, const Visit& visit) {
  visit(kShaderPrefix, scene.shaders);
  visit(kUniformPrefix, scene.shaderInputs.uniforms);
  visit(kSamplerPrefix, scene.shaderInputs.samplers);
  visit(kBindingPrefix, scene.shaderInputs.bindings);
}

}  // namespace

const std::vector<Field>& namedFields() {
  static const std::vector<Field> fields{
      rowOf(kShaderPrefix, "Shader", FieldType::text, "An edited shader's text. auto: the built-in one."),
      rowOf(kUniformPrefix, "Uniform", FieldType::numbers, "The value of an edited shader's uniform."),
      rowOf(kSamplerPrefix, "Sampler", FieldType::source, "The image in an edited shader's texture slot."),
      rowOf(kBindingPrefix, "Binding", FieldType::text,
            "What an edited shader's uniform or attribute is given. auto: what its name suggests.")};
  return fields;
}

const Field* namedFieldOf(std::string_view key) {
  const auto found = std::ranges::find_if(namedFields(), [&](const Field& row) { return key.starts_with(row.key); });
  return found == namedFields().end() ? nullptr : &*found;
}

Value getNamedValue(const Scene& scene, std::string_view key) {
  Value value;
  forEachMap(scene, [&](std::string_view prefix, const auto& map) {
    if (!key.starts_with(prefix)) return;
    if (const auto found = map.find(std::string(key.substr(prefix.size()))); found != map.end()) value = found->second;
  });
  return value;
}

void setNamedValue(Scene& scene, std::string_view key, const Value& value) {
  forEachMap(scene, [&]<class T>(std::string_view prefix, std::map<std::string, T>& map) {
    if (!key.starts_with(prefix)) return;
    const std::string name(key.substr(prefix.size()));
    map.erase(name);
    if (const T* given = std::get_if<T>(&value); given != nullptr && value != Value(std::string("auto")))
      map[name] = *given;
  });
}

std::vector<std::string> namedKeysOf(const Scene& scene) {
  std::vector<std::string> keys;
  forEachMap(scene, [&](std::string_view prefix, const auto& map) {
    for (const auto& entry : map) keys.push_back(std::string(prefix) + entry.first);
  });
  return keys;
}

}  // namespace pinhole
