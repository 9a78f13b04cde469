#include "scene/exercise.h"

#include <algorithm>

namespace pinhole {

namespace {

/// Whether setting the one key changes the other, which is stored.
bool restates(std::string_view derived, std::string_view stored) {
  const Field* field = findField(derived);
  const std::size_t name = derived.rfind('.') + 1;
  if (field == nullptr || !field->derived || !stored.starts_with(derived.substr(0, name))) return false;
  const std::string_view changed = derived == "camera.focal"        ? "fovy"
                                   : derived == "camera.dolly"      ? "eye fovy near far"
                                   : derived == "camera.preset"     ? "eye at up projection shift box oblique_depth"
                                   : derived.starts_with("camera.") ? "eye at up"
                                                                    : "rotation";
  return isAmong(stored.substr(name), changed);
}

}  // namespace

bool Exercise::isMatched(std::string_view key) const {
  return std::ranges::any_of(match, [&](const std::string& own) { return own == key || restates(own, key); });
}

bool Exercise::allows(const Assignment& change) const {
  const std::string& key = change.key;
  if (key == "view.layout") return change.value != Value(std::string("model"));  // That one has lights of its own.
  if (kind() == Kind::shader) {  // It is tried on its own scenes, whatever is on screen.
    return key.starts_with(kShaderPrefix) ? key.substr(kShaderPrefix.size()) == shader : key != "shading.mode";
  }
  if (kind() == Kind::match && (isMatched(key) || key.starts_with("pick."))) return true;
  return key.starts_with("observer.") ||
         isAmong(key,
                 "view.stage view.space view.morph view.shader compare.wipe show.axes show.grid show.camera "
                 "show.frustum show.image_plane show.lights show.names show.edges");
}

}  // namespace pinhole
