#include "ui/wording.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/fields.h"

namespace pinhole::ui {

std::string ownerOf(const Scene& scene, std::string_view key) {
  const auto parts = split(key, ".");
  if (parts.size() < 3 || (parts[0] != "objects" && parts[0] != "lights")) return {};
  const std::size_t index = std::strtoul(std::string(parts[1]).c_str(), nullptr, 10);
  if (parts[0] == "lights") return scene.lights.size() > 1 ? fmt::format("Light {}", index) : "Light";
  if (index >= scene.objects.size()) return {};
  const bool inStep = parts.size() > 4 && parts[2] == "steps";
  const std::string step =
      inStep ? fmt::format(", step {}", std::strtoul(std::string(parts[3]).c_str(), nullptr, 10) + 1) : "";
  return titleOf(scene.objects[index]) + step;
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

}  // namespace pinhole::ui
