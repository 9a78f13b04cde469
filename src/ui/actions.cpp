#include <algorithm>

#include "homework/tutor.h"
#include "platform/paths.h"
#include "scene/caption_syntax.h"
#include "ui/compat.h"
#include "ui/context.h"

namespace pinhole::ui {

namespace {

/// Letters and digits, with one hyphen for whatever else stands between them.
std::string asFileName(std::string_view text) {
  std::string name;
  for (const char c : lowerCase(text)) {
    if (isLetterOrDigit(c) || (!name.empty() && name.back() != '-')) name += isLetterOrDigit(c) ? c : '-';
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

std::string suggestedName(const Context& c, Purpose purpose) {
  const Session& session = c.editor.session();
  if (purpose == Purpose::handIn)
    return asFileName(session.document.title + " hand-in " + c.host.tutor().sitter().student) + endingOf(purpose);
  const std::string stem = !session.file.empty()            ? nameOf(pathOf(session.file).stem())
                           : session.document.steps.empty() ? "scene"
                                                            : "lesson";
  if (purpose < Purpose::save) return {};
  return stem +
         (purpose == Purpose::saveScene      ? "-scene"
          : purpose == Purpose::pack         ? "-packed"
          : purpose == Purpose::studentsCopy ? "-students"
                                             : "") +
         endingOf(purpose);
}

void runControlKey(const Context& c, const Event& event) {
  const bool typing = ImGui::GetIO().WantTextInput;
  const auto is = [&](char character) { return event.key == keyOf(character); };
  const bool shift = event.modifiers.shift;
  if (is('z') && !shift && !typing) c.editor.undo();
  if ((is('y') || (is('z') && shift)) && !typing) c.editor.redo();
  if (is('o')) chooseFile(c, Purpose::open);
  if (is('s') && shift) chooseFile(c, Purpose::save);
  if (is('s') && !shift) save(c);
  if (is('n')) openFiles(c, {});
  if (is('q')) unlessUnsaved(c, [&host = c.host] { host.quit(); });
  if (is('+') || is('=')) changeScale(c, 1);
  if (is('-')) changeScale(c, -1);
  if (is('0')) c.preferences.scale = 1;
}

void toggleWholePanel(const Context& c) {
  c.state.wholePanel = !c.state.wholePanel;
  c.state.page = c.state.wholePanel ? Page::stage : Page::step;
}

void runPlainKey(const Context& c, Key key) {
  if (key == Key::right || key == Key::down) nextStep(c);
  if (key == Key::left || key == Key::up) previousStep(c);
  if (key == Key::home || key == keyOf('r')) restoreStep(c);
  if (key == Key::space) togglePlaying(c);
  if (key == keyOf('f')) fit(c);
  if (key == keyOf('m')) toggleModelLayout(c);
  if (isOverviewKey(key)) showOverview(c);
  if (key == keyOf('q')) showShare(c, false);
  if (key == keyOf('p')) toggleWholePanel(c);
  if (key == keyOf('h')) c.preferences.pointerHighlight = !c.preferences.pointerHighlight;
  if (key == keyOf('t')) c.preferences.light = !c.preferences.light;
  if (key >= keyOf('1') && key <= keyOf('6'))
    c.edit([&](Scene& scene) { scene.shading.mode = static_cast<ShadingMode>(static_cast<int>(key) - '1'); });
}

}  // namespace

const Step* Context::step() const {
  const Session& session = editor.session();
  return session.step ? &session.document.steps[*session.step] : nullptr;
}

void chooseFile(const Context& c, Purpose purpose, const std::string& imageKey) {
  c.state.file.imageKey = imageKey;
  const Session& session = c.editor.session();
  c.state.dialog = Dialog::none;
  if (c.host.pick(purpose, suggestedName(c, purpose))) return;
  c.state.dialog = Dialog::file;
  c.state.file.purpose = purpose;
  c.state.file.name = suggestedName(c, purpose);
  listFolder(c, c.state.file.folder.empty() ? nameOf(pathOf(session.file).parent_path()) : c.state.file.folder);
}

void unlessUnsaved(const Context& c, std::function<void()> action) {
  if (!c.editor.unsaved()) {
    action();
    return;
  }
  c.state.afterSaving = std::move(action);
  c.state.dialog = Dialog::unsaved;
}

void openFiles(const Context& c, std::vector<std::string> files) {
  unlessUnsaved(c, [&host = c.host, files = std::move(files)] { host.use(Purpose::open, files); });
}

void openLesson(const Context& c, const std::string& name) {
  openFiles(c, {std::string(kLessonPrefix) + name});
}

void save(const Context& c) {
  if (c.editor.session().file.empty()) {
    chooseFile(c, Purpose::save);
  } else if (c.host.changedOnDisk()) {
    c.state.dialog = Dialog::changedOnDisk;
  } else {
    c.host.use(Purpose::save, {c.editor.session().file});
  }
}

void present(const Context& c, bool on) {
  c.state.presenting = on;
  c.state.wholePanel = false;
  c.state.page = Page::step;
  c.host.setFullScreen(on);
}

void changeScale(const Context& c, int notches) {
  c.preferences.scale = std::clamp(std::round(c.preferences.scale * 10 + notches) / 10, kSmallestScale, kLargestScale);
}

void glide(const Context& c, const std::function<void()>& change) {
  const Scene before = c.scene();
  c.attempt(change);
  c.state.drag.reset();
  c.state.restating.reset();
  if (c.scene() != before) c.state.motion.beginTween(c.now);
}

void nextStep(const Context& c) {
  glide(c, [&] { c.editor.next(); });
}

void previousStep(const Context& c) {
  glide(c, [&] { c.editor.previous(); });
}

void restoreStep(const Context& c) {
  if (c.step() != nullptr) glide(c, [&] { c.editor.goTo(c.editor.session().step, c.editor.session().answered); });
}

void fit(const Context& c) {
  glide(c, [&] { c.host.fit(); });
}

void fitObserver(const Context& c) {
  glide(c, [&] {
    c.editor.look([](Scene& scene) { scene.observer = {.yaw = scene.observer.yaw, .pitch = scene.observer.pitch}; });
  });
}

bool closeUppermost(const Context& c) {
  State& state = c.state;
  if (state.dialog != Dialog::none) {
    if (state.dialog == Dialog::outside) c.host.consent(std::nullopt);
    state.dialog = Dialog::none;
    state.afterSaving = nullptr;
  } else if (compat::popupOpen()) {
    compat::closePopups();
  } else if (ImGui::GetIO().WantTextInput) {
    compat::releaseFocus();
    state.writing.search = Writing::Search::none;
  } else if (c.layout.sheet && state.sheetOpen && !c.layout.panel.empty()) {
    state.sheetOpen = false;
  } else if (state.presenting) {
    present(c, false);
  } else {
    return false;
  }
  return true;
}

void runShortcut(const Context& c, const Event& event) {
  const bool typing = ImGui::GetIO().WantTextInput;
  if (event.type == Event::Type::text) {
    if (event.id == '?' && !typing && c.state.dialog == Dialog::none) c.state.dialog = Dialog::keys;
  } else if (event.key == Key::escape) {
    if (typing && c.state.dialog == Dialog::none && compat::typedNumber() != 0) c.editor.revert();
    c.state.refusal.reset();
    if (!closeUppermost(c)) {
      c.look([](Scene& scene) {
        scene.probe.show = false;
        scene.pick.handle = Handle::none;
        scene.pick.node = scene.pick.vertex = scene.pick.triangle = -1;
      });
    }
  } else if (c.state.dialog == Dialog::overview) {
    runOverviewKey(c, event.key);
  } else if (c.state.dialog != Dialog::none) {
    // The key that shows the QR code puts it away, and so does a clicker.
    const bool putsAway =
        event.key == Key::pageDown || event.key == Key::pageUp || (event.key == keyOf('q') && !typing);
    if (c.state.dialog == Dialog::share && putsAway) closeUppermost(c);
  } else if (event.key == Key::pageDown || event.key == Key::pageUp) {
    if (c.editor.session().document.steps.empty()) return;
    compat::releaseFocus();  // A clicker works whatever has the focus.
    compat::closePopups();
    c.editor.commit();
    (event.key == Key::pageDown ? nextStep : previousStep)(c);
  } else if (event.key == Key::f5 || event.key == Key::f11 ||
             (event.key == keyOf('p') && event.modifiers.shift && !event.modifiers.control && !typing)) {
    present(c, !c.state.presenting);
  } else if (event.key == Key::f1) {
    c.state.dialog = Dialog::keys;
  } else if (event.key == Key::f2) {
    toggleWholePanel(c);
  } else if (event.modifiers.control && !event.modifiers.alt) {  // Control with Alt is AltGr, which types.
    runControlKey(c, event);
  } else if (!typing && !event.modifiers.alt && !c.input.busy()) {
    runPlainKey(c, event.key);
  }
}

}  // namespace pinhole::ui
