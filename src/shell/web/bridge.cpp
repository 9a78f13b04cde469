// Offers the Browser to JavaScript, and translates the values that cross. web/types.d.ts declares the same.

#include <emscripten/bind.h>

#include "shell/web/browser.h"

namespace pinhole::web {

namespace {

using emscripten::val;
using ui::Key;
using Type = ui::Event::Type;

constexpr std::pair<std::string_view, Type> kEventTypes[]{{"pointerMove", Type::pointerMove},
                                                          {"pointerDown", Type::pointerDown},
                                                          {"pointerUp", Type::pointerUp},
                                                          {"wheel", Type::wheel},
                                                          {"keyDown", Type::keyDown},
                                                          {"keyUp", Type::keyUp},
                                                          {"text", Type::text},
                                                          {"touchDown", Type::touchDown},
                                                          {"touchMove", Type::touchMove},
                                                          {"touchUp", Type::touchUp},
                                                          {"touchCancel", Type::touchCancel},
                                                          {"focusLost", Type::focusLost}};

constexpr std::pair<std::string_view, Key> kKeys[]{{"Tab", Key::tab},
                                                   {"ArrowLeft", Key::left},
                                                   {"ArrowRight", Key::right},
                                                   {"ArrowUp", Key::up},
                                                   {"ArrowDown", Key::down},
                                                   {"PageUp", Key::pageUp},
                                                   {"PageDown", Key::pageDown},
                                                   {"Home", Key::home},
                                                   {"End", Key::end},
                                                   {"Delete", Key::erase},
                                                   {"Backspace", Key::backspace},
                                                   {"Enter", Key::enter},
                                                   {"Escape", Key::escape},
                                                   {"F1", Key::f1},
                                                   {"F2", Key::f2}};

template <class T, std::size_t Size>
T named(const std::pair<std::string_view, T> (&table)[Size], const std::string& name) {
  const auto* found = std::ranges::find(table, name, &std::pair<std::string_view, T>::first);
  return found != std::end(table) ? found->second : T{};
}

/// A member that may be left out.
template <class T>
T member(const val& object, const char* name) {
  return object[name].isUndefined() ? T{} : object[name].as<T>();
}

ui::Event eventOf(const val& event) {
  const auto key = member<std::string>(event, "key");
  return {.type = named(kEventTypes, member<std::string>(event, "type")),
          .at = {member<double>(event, "x"), member<double>(event, "y")},
          .id = member<int>(event, "id"),
          .key = key.size() == 1 ? ui::keyOf(key[0]) : named(kKeys, key),
          .modifiers = {.control = member<bool>(event, "control"),
                        .shift = member<bool>(event, "shift"),
                        .alt = member<bool>(event, "alt")}};
}

ui::Screen screenOf(const val& screen) {
  const auto pixels = [&](const char* name) { return screen[name].as<int>(); };
  return {.size = {pixels("width"), pixels("height")},
          .density = screen["density"].as<double>(),
          .insets = {pixels("left"), pixels("top"), pixels("right"), pixels("bottom")},
          .touch = screen["touch"].as<bool>(),
          .guest = true,
          .bare = screen["bare"].as<bool>()};
}

ui::Context contextOf(Browser& browser) {
  return browser.app().ui().context(browser.app().views());
}

void act(Browser& browser, const std::string& action) {
  const ui::Context c = contextOf(browser);
  if (action == "next") ui::nextStep(c);
  if (action == "previous") ui::previousStep(c);
  if (action == "restore") ui::restoreStep(c);
  if (action == "stopPresenting" && c.state.presenting) ui::present(c, false);
  browser.app().redraw();
}

void goTo(Browser& browser, int step, bool answered) {
  const ui::Context c = contextOf(browser);
  if (step >= std::ssize(c.editor.session().document.steps)) return;
  ui::glide(c, [&] { c.editor.goTo(step >= 0 ? std::optional<std::size_t>(step) : std::nullopt, answered); });
  browser.app().redraw();
}

/// Undefined within a tap from one field to the next, when neither has the focus.
val typing(Browser& browser) {
  const ui::Input& input = contextOf(browser).input;
  return input.pending() || input.busy() ? val::undefined() : val(browser.app().ui().typing());
}

val status(Browser& browser) {
  const ui::Context c = contextOf(browser);
  const Session& session = c.editor.session();
  const ui::StepText text = session.step && c.views.frame ? ui::stepTextOf(c) : ui::StepText();
  std::string messages = c.status.problem.empty() ? "" : c.status.problem + '\n';
  for (const ui::Message& message : c.status.messages) messages += message.text + '\n';
  val result = val::object();
  result.set("opening", session.opening);
  result.set("step", session.step ? static_cast<int>(*session.step) : -1);
  result.set("answered", session.answered);
  result.set("title", text.title);
  result.set("caption", text.caption);
  result.set("answer", text.answer);
  result.set("messages", messages);
  result.set("light", c.preferences.light);
  result.set("unsaved", c.editor.unsaved());
  result.set("opens", browser.app().workspace().jobs.current() != nullptr || c.state.dialog == ui::Dialog::unsaved);
  return result;
}

/// Where the controls and views are, so that tests can aim real input at them.
val places(Browser& browser) {
  val result = val::object();
  const auto add = [&](const std::string& name, const Rect& rect) {
    result.set(name, val::array(std::vector{rect.x, rect.y, rect.width, rect.height}));
  };
  const ui::Context c = contextOf(browser);
  for (const auto& [name, rect] : c.state.spots) add(name, rect);
  for (std::size_t i = 0; i < c.views.views.size(); ++i) add("view " + std::to_string(i), c.views.views[i].rect);
  add("views", c.layout.views);
  add("panel", c.layout.panel);
  add("caption", c.layout.caption);
  return result;
}

Browser* newBrowser(const val& page, const val& screen) {
  return new Browser(page, screenOf(screen));
}

void setScreen(Browser& browser, const val& screen) {
  browser.app().setScreen(screenOf(screen));
}

void setLight(Browser& browser, bool light) {
  browser.app().workspace().preferences.light = light;
  browser.app().redraw();
}

void handle(Browser& browser, const val& event) {
  browser.app().handle(eventOf(event));
}

void choose(Browser& browser, int purpose, const val& files) {
  browser.app().choose(static_cast<ui::Purpose>(purpose), emscripten::vecFromJSArray<std::string>(files));
}

void openLink(Browser& browser, const std::string& link) {
  browser.app().openLink(link);
}

std::string fragment(Browser& browser) {
  return browser.app().fragment();
}

void say(Browser& browser, const std::string& error) {
  browser.app().workspace().say(error, true);
  browser.app().redraw();
}

void addFont(Browser& browser, const std::string& bytes) {
  browser.app().workspace().assets.fallbackFont = std::make_shared<const std::string>(bytes);
  browser.app().redraw();
}

void dropGraphics(Browser& browser) {
  browser.app().dropGraphics();
}

bool inputPending(Browser& browser) {
  return browser.app().ui().pending();
}

}  // namespace

EMSCRIPTEN_BINDINGS(browser) {
  emscripten::class_<Browser>("Browser")
      .constructor(newBrowser)
      .function("start", &Browser::start)
      .function("opensAlone", &Browser::opensAlone)
      .function("resume", &Browser::resume)
      .function("snapshot", &Browser::snapshot)
      .function("newContext", &Browser::newContext)
      .function("update", &Browser::update)
      .function("frame", &Browser::frame)
      .function("setScreen", setScreen)
      .function("setLight", setLight)
      .function("handle", handle)
      .function("choose", choose)
      .function("act", act)
      .function("openLink", openLink)
      .function("goTo", goTo)
      .function("fragment", fragment)
      .function("say", say)
      .function("addFont", addFont)
      .function("dropGraphics", dropGraphics)
      .function("inputPending", inputPending)
      .function("typing", typing)
      .function("status", status)
      .function("places", places);
}

}  // namespace pinhole::web
