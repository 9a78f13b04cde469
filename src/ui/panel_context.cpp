#include "ui/panel_context.h"

namespace pinhole::ui {

bool PanelContext::attempt(const std::function<void()>& operation, const std::string& key) const {
  try {
    operation();
    return true;
  } catch (const BadValue& error) {
    state.refusal = {.key = key, .cause = error.what()};
    return false;
  }
}

void PanelContext::edit(const Editor::Change& change) const {
  attempt([&] { editor.edit(change); });
}

void PanelContext::look(const Editor::Change& change) const {
  attempt([&] { editor.look(change); });
}

void PanelContext::set(const std::string& key, const Value& value) const {
  attempt([&] { editor.set(key, value); });
}

void togglePlaying(const PanelContext& c) {
  c.edit([&](Scene& scene) {
    if (scene.animation.playing) scene.animation.time = std::round(c.frame().scene.animation.time * 1000) / 1000;
    scene.animation.playing = !scene.animation.playing;
  });
}

}  // namespace pinhole::ui
