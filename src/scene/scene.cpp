#include "scene/scene.h"

#include <algorithm>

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

void removeObject(Scene& scene, std::size_t index) {
  const int gone = static_cast<int>(index);
  const int heir = scene.objects[index].parent;
  scene.objects.erase(scene.objects.begin() + gone);
  for (Object& object : scene.objects) {
    if (object.parent == gone) object.parent = heir == gone ? -1 : heir;
    if (object.parent > gone) --object.parent;
  }
  if (scene.pick.object == gone) scene.pick.vertex = scene.pick.triangle = -1;
  if (scene.pick.object >= gone && scene.pick.object > 0) --scene.pick.object;
}

std::string titleOf(const Object& object) {
  return object.name.empty() ? object.model.substr(object.model.find_last_of("/:") + 1) : object.name;
}

bool isFileSource(const std::string& source) {
  return !source.empty() && source != "auto" && source != "none" && !source.starts_with(kBuiltinPrefix);
}

}  // namespace pinhole
