#include "scene/scene.h"

#include <algorithm>
#include <atomic>

namespace pinhole {

namespace {
constexpr double kLastStop = static_cast<double>(Space::window);
}

double morphOf(const ViewSettings& view) {
  return std::min(static_cast<double>(view.space) + view.morph, kLastStop);
}

void setMorph(ViewSettings& view, double morph) {
  morph = std::clamp(morph, 0.0, kLastStop);
  view.space = static_cast<Space>(std::floor(morph));
  view.morph = morph - std::floor(morph);
}

ElementId::ElementId() {
  static std::atomic<std::uint64_t> last{0};
  number = ++last;
}

std::string titleOf(const Object& object) {
  return object.name.empty() ? object.model.substr(object.model.find_last_of("/:") + 1) : object.name;
}

bool isFileSource(const std::string& source) {
  return !source.empty() && source != "auto" && source != "none" && !source.starts_with(kBuiltinPrefix);
}

}  // namespace pinhole
