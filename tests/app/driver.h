#pragma once

#include <filesystem>
#include <fstream>
#include <random>

#include "app/app.h"
#include "app/text_file.h"
#include "gl/context.h"
#include "platform/paths.h"
#include "shell/native/native.h"

namespace pinhole::test {

using ui::Key;
using ui::keyOf;
using EventType = ui::Event::Type;

/// A folder that is removed with all that is in it.
class Folder {
 public:
  Folder() { std::filesystem::create_directories(path_); }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  std::string operator/(const std::string& name) const { return nameOf(path_ / pathOf(name)); }

  std::string write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(pathOf(*this / name).parent_path());
    std::ofstream(pathOf(*this / name), std::ios::binary) << text;
    return *this / name;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("pinhole-test-" + std::to_string(std::random_device()()));
};

/// A shell that only takes notes.
struct Shell : ThreadedPlatform {
  Shell() : ThreadedPlatform(diskStorage()) {}

  std::string folder;
  std::string copied;
  bool quitted = false;
  bool fullScreen = false;
  std::string sandbox;  ///< If set, all that is written goes there.

  void write(const std::string& file, std::string_view bytes) override {
    Platform::write(sandbox.empty() ? file : sandbox + "written" + nameOf(pathOf(file).extension()), bytes);
  }

  std::string site;  ///< The folder of the files that are hosted beside the page.

  std::string siteFolder() override { return site; }
  std::string pageTemplate() override { return "<script>@PINHOLE_LESSON@</script>"; }
  std::string stateFolder() override { return folder; }
  void quit() override { quitted = true; }
  std::string clipboard() override { return copied; }
  void setClipboard(const std::string& text) override { copied = text; }
  void setFullScreen(bool on, const std::string& /*monitor*/) override { fullScreen = on; }
};

/// The whole application on a real context, worked through input events on a clock of its own.
class Driver {
 public:
  explicit Driver(const std::vector<std::string>& files = {}, std::string_view set = "", glm::ivec2 size = {1100, 900},
                  const std::string& stateFolder = "", const std::string& shaderFolder = "") {
    shell.folder = stateFolder;
    screen.size = size;
    app.emplace(shell, screen);
    workspace().preferences.tourOffered = true;
    workspace().loader.start({files}, {parsePatch("antialias=false;" + std::string(set))}, shaderFolder);
    settle();
  }

  Workspace& workspace() { return app->workspace(); }
  Editor& editor() { return workspace().editor; }
  Session& session() { return editor().session(); }
  Scene& scene() { return session().scene; }
  ui::State& state() { return app->ui().state(); }
  const View& view(std::size_t index) { return app->views().views.at(index); }

  void frame(double seconds) {
    now += seconds;
    app->update(now);
    app->frame(now, gl::ensure(target, {screen.size}).framebuffer());
  }

  /// Draws until the application would sleep, or for a few frames while its clock runs. Throws if it never would.
  void settle() {
    for (int frames = 0; frames < 400; ++frames) {
      workspace().settle();
      if (!app->update(now) || (frames > 8 && scene().animation.playing)) return;
      frame(state().motion.tweening() || now < state().busyUntil ? 0.5 : 0.01);
    }
    throw std::runtime_error("the application is still drawing after 400 frames");
  }

  void wait(double seconds) {
    now += seconds;
    settle();
  }

  void send(std::initializer_list<ui::Event> events) {
    for (const ui::Event& event : events) app->handle(event);
    settle();
  }

  void press(Key key, ui::Modifiers modifiers = {}) {
    send({{.type = EventType::keyDown, .key = key, .modifiers = modifiers}, {.type = EventType::keyUp, .key = key}});
  }
  void control(char letter) { press(keyOf(letter), {.control = true}); }

  void type(std::string_view text) {
    for (const char32_t c : pathOf(text).u32string()) app->handle({.type = EventType::text, .id = static_cast<int>(c)});
    settle();
  }

  /// The middle of a control that is on screen. Throws if it is not.
  Vec2 spot(const std::string& name) {
    const auto found = state().spots.find(name);
    if (found == state().spots.end()) throw std::runtime_error("not on screen: " + name);
    return found->second.corner() + found->second.size() / 2.0;
  }

  void clickAt(const Vec2& at) {
    now += 1;  // Not a double click.
    send({{EventType::pointerMove, at}, {EventType::pointerDown}, {EventType::pointerUp}});
  }
  void click(const std::string& name) { clickAt(spot(name)); }

  void drag(const Vec2& from, const Vec2& to, int button = 0) {
    now += 1;
    send({{EventType::pointerMove, from}, {EventType::pointerDown, {}, button}});
    for (const double t : {0.5, 1.0}) send({{EventType::pointerMove, glm::mix(from, to, t)}});
    send({{EventType::pointerUp, {}, button}});
  }

  /// Clicks a field, replaces its text and presses Enter.
  void enter(const std::string& name, std::string_view text) {
    click(name);
    control('a');
    type(text);
    press(Key::enter);
  }

  /// All the messages in the status.
  std::string said() {
    std::string text;
    for (const ui::Message& message : workspace().status.messages) text += message.text + '\n';
    return text;
  }

  Image picture() { return imageOf(*target); }

  std::optional<gl::SurfacelessContext> context{std::in_place};
  Shell shell;
  ui::Screen screen;
  std::optional<gl::Target> target;
  std::optional<App> app;
  double now = 1;
};

}  // namespace pinhole::test
