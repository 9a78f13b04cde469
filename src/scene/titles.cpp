#include "scene/titles.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include <fmt/format.h>

#include "geometry/letters.h"
#include "scene/named_keys.h"

namespace pinhole {

namespace {

struct MatrixNames {
  std::string_view key;
  std::string_view quantity;
};

constexpr std::array<MatrixNames, 2> kCameraMatrices{
    {{"camera.view_matrix", "view.matrix"}, {"camera.projection_matrix", "projection.matrix"}}};
constexpr const char* kWorldMatrix = "world.matrix";

std::string titleOfElement(const Scene& scene, std::string_view list, std::string_view number) {
  const std::size_t index = std::strtoul(std::string(number).c_str(), nullptr, 10);
  if (list == "lights") return scene.lights.size() > 1 ? fmt::format("Light {}", index) : "Light";
  if (list == "steps") return fmt::format("Step {}", index + 1);
  if (list == "keyframes") return fmt::format("Keyframe {}", index + 1);
  if (list == "pose") return fmt::format("Pose {}", index + 1);
  if (list == "morphs") return fmt::format("Morph target {}", index);
  if (list == "variants") return fmt::format("Variant {}", index + 1);
  if (index >= scene.objects.size()) return fmt::format("Object {}", index + 1);
  const std::string title = titleOf(scene.objects[index]);
  const auto alike = [&](const Object& other) { return titleOf(other) == title; };
  const auto earlier = std::ranges::count_if(std::span(scene.objects).first(index), alike);
  return earlier > 0 ? fmt::format("{} {}", title, earlier + 1) : title;
}

}  // namespace

std::string titleOfKey(const Scene& scene, std::string_view key) {
  if (namedFieldOf(key) != nullptr) return fmt::format("Shader{}{}", kTitleSeparator, key.substr(key.find('.') + 1));
  const std::vector<std::string_view> parts = split(key, ".");
  const std::vector<Field>* rows = &sceneFields();
  std::string title;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (rows == nullptr) return std::string(key);
    const auto row = std::ranges::find(*rows, parts[i], &Field::key);
    if (row == rows->end()) return std::string(key);
    const bool element = row->type == FieldType::list && i + 1 < parts.size();
    const std::string own = element ? titleOfElement(scene, row->key, parts[++i]) : std::string(row->label);
    if (own != title) title += (title.empty() ? "" : std::string(kTitleSeparator)) + own;
    rows = row->children;
  }
  return title;
}

std::string ownerOf(const Scene& scene, std::string_view key) {
  const std::vector<std::string_view> parts = split(key, ".");
  if (parts.size() < 3 || (parts[0] != "objects" && parts[0] != "lights")) return {};
  const std::string owner = titleOfElement(scene, parts[0], parts[1]);
  return parts.size() > 4 && (parts[2] == "steps" || parts[2] == "keyframes")
             ? owner + ", " + lowerCase(titleOfElement(scene, parts[2], parts[3]))
             : owner;
}

std::string withLabels(const Scene& scene, std::string_view message) {
  std::string text;
  while (!message.empty()) {
    const std::string_view word = message.substr(0, std::max<std::size_t>(message.find_first_of(" :,;()"), 1));
    message.remove_prefix(word.size());
    const bool dotted = word.find('.') != std::string_view::npos && !word.starts_with(kShaderPrefix);
    const Field* field = dotted ? findField(word) : nullptr;
    text += field != nullptr ? field->label : word;
    if (const std::string owner = field != nullptr ? ownerOf(scene, word) : ""; !owner.empty())
      text += " (" + owner + ")";
  }
  return text;
}

std::string quantityOfMatrixKey(std::string_view key) {
  const auto found = std::ranges::find(kCameraMatrices, key, &MatrixNames::key);
  return found != kCameraMatrices.end() ? std::string(found->quantity) : kWorldMatrix;
}

std::string matrixKeyOf(std::string_view quantity, int object) {
  if (quantity == kWorldMatrix) return fmt::format("objects.{}.matrix", object);
  const auto found = std::ranges::find(kCameraMatrices, quantity, &MatrixNames::quantity);
  return found != kCameraMatrices.end() ? std::string(found->key) : "";
}

bool meansNone(const Field& field, const Value& value) {
  const Vec4* numbers = std::get_if<Vec4>(&value);
  return field.integer && field.min == -1 && numbers != nullptr && numbers->x == -1;
}

std::string choiceLabel(const Field& field, std::string_view name) {
  if (field.key == "tangent_matrix" && name == "linear") return "L";
  static const std::map<std::string_view, std::string_view> kSpelled{{"inverse_transpose", "L⁻ᵀ"},
                                                                     {"naive", "L"},
                                                                     {"gouraud", "Gouraud"},
                                                                     {"blinn", "Blinn"},
                                                                     {"pbr", "PBR"},
                                                                     {"colors", "colours"},
                                                                     {"phong", "Phong"},
                                                                     {"ccw", "CCW"},
                                                                     {"cw", "CW"},
                                                                     {"dda", "DDA"},
                                                                     {"scanline", "scan line"},
                                                                     {"lookat", "lookAt"},
                                                                     {"vrp", "VRP"},
                                                                     {"ndc", "NDC"},
                                                                     {"euler", "Euler"},
                                                                     {"axis_angle", "axis-angle"},
                                                                     {"inverse_w", "1/w"},
                                                                     {"color", "colour"},
                                                                     {"normalized", "normalised"},
                                                                     {"wireframe", "wire"}};
  const auto found = kSpelled.find(name);
  std::string label(found != kSpelled.end() ? found->second : name);
  std::ranges::replace(label, '_', ' ');
  return label;
}

}  // namespace pinhole
