#pragma once

#include "app/driver.h"
#include "shell/android/events.h"
#include "shell/android/phone.h"

namespace pinhole::test {

/// What Android would keep across runs, and what it has been asked for. A document's URI is its path.
struct Outside {
  Folder folder;
  std::map<std::string, std::string> documents;
  std::map<std::string, android::Entry> oddities;  ///< What the provider says of some URIs instead.
  android::Keyboard keyboard = android::Keyboard::none;
  int keyboardRequests = 0;
  std::optional<ui::Purpose> picking;
  bool frameWanted = false;
  bool barsHidden = false;
  bool quitted = false;
};

class FakeSystem final : public android::System {
 public:
  explicit FakeSystem(Outside& outside) : outside_(outside) {}

  void requestFrame() override { outside_.frameWanted = true; }
  void wake() override {}
  void wakeAfter(double /*seconds*/) override {}
  void quit() override { outside_.quitted = true; }
  void showKeyboard(android::Keyboard keyboard) override {
    outside_.keyboard = keyboard;
    ++outside_.keyboardRequests;
  }
  void styleBars(bool hidden, bool /*light*/) override { outside_.barsHidden = hidden; }
  std::string clipboard() override { return {}; }
  void setClipboard(const std::string& /*text*/) override {}
  void pick(ui::Purpose purpose, android::Picker /*picker*/, const std::string& /*type*/,
            const std::string& /*name*/) override {
    outside_.picking = purpose;
  }

  android::Entry describe(const std::string& uri) override {
    if (outside_.oddities.contains(uri)) return outside_.oddities.at(uri);
    const auto next = outside_.documents.lower_bound(uri + "/");
    return {uri, uri.substr(uri.rfind('/') + 1),
            next != outside_.documents.end() && next->first.starts_with(uri + "/")};
  }
  std::vector<android::Entry> list(const std::string& uri) override {
    std::vector<android::Entry> entries;
    for (const auto& [path, bytes] : outside_.documents) {
      const std::string child = path.substr(0, path.find('/', uri.size() + 1));
      if (path.starts_with(uri + "/") && (entries.empty() || entries.back().uri != child)) {
        entries.push_back(describe(child));
      }
    }
    return entries;
  }
  void read(const std::string& uri, const std::function<void(std::string_view)>& piece) override {
    piece(outside_.documents.at(uri));
  }
  void write(const std::string& uri, std::string_view bytes) override { outside_.documents[uri] = bytes; }

 private:
  Outside& outside_;
};

/// A phone of one pixel to the dp, worked by fingers on a clock of its own.
class Handset : public Outside {
 public:
  static constexpr glm::ivec2 kUpright{393, 873};
  static constexpr glm::ivec2 kOnItsSide{873, 393};
  static constexpr glm::ivec4 kBars{0, 30, 0, 24};

  // MotionEvent.ACTION_*
  enum Action { kDown = 0, kUp = 1, kMove = 2, kCancel = 3, kSecondDown = 0x105, kSecondUp = 0x106 };

  explicit Handset(glm::ivec2 size = kUpright) : size_(size) { launch(); }

  /// A new process, which knows only what the last one has written.
  void launch(bool drawing = true) {
    phone.reset();
    std::filesystem::create_directories(pathOf(folder / "files"));
    phone.emplace(std::make_unique<FakeSystem>(*this), folder / "files");
    workspace().preferences.tourOffered = true;
    phone->setDisplay(1, kBars);
    phone->resize(size_);
    if (drawing) settle();
  }

  App& app() { return phone->app(); }
  Workspace& workspace() { return app().workspace(); }
  Scene& scene() { return workspace().editor.session().scene; }
  ui::State& state() { return app().ui().state(); }
  const ui::LayoutRects& layout() { return app().ui().layout(); }
  const Rect& view(std::size_t index) { return app().views().views.at(index).rect; }
  std::string messages() {
    std::string all;
    for (const ui::Message& message : workspace().status.messages) all += message.text;
    return all;
  }

  void frame(double seconds = 1.0 / 60) {
    now_ += seconds;
    phone->update(now_);
    phone->frame(now_, gl::ensure(target, {size_}).framebuffer());
  }

  /// Draws until no frame is asked for and nothing is being read, or for a while if the scene moves by itself.
  void settle() {
    for (int frames = 0; frames < 300; ++frames) {
      frameWanted = false;
      workspace().settle();
      phone->update(now_);
      if (frameWanted) frame(state().motion.tweening() || now_ < state().busyUntil ? 0.5 : 0.02);
      const bool endless = frames > 8 && (scene().animation.playing || state().walking);
      if (endless || (!frameWanted && workspace().jobs.current() == nullptr)) return;
    }
    throw std::runtime_error("the application does not come to rest");
  }

  void wait() { now_ += 1; }

  void touch(Action action, std::initializer_list<Vec2> layout) {
    std::vector<android::Finger> fingers;
    for (const Vec2& at : layout) fingers.push_back({static_cast<int>(fingers.size()), at});
    phone->handle(android::touchEvents(action, fingers));
  }

  static Vec2 middle(const Rect& rect) { return rect.corner() + rect.size() / 2.0; }

  Vec2 spot(const std::string& name) {
    if (!state().spots.contains(name)) throw std::runtime_error("not on screen: " + name);
    return middle(state().spots.at(name));
  }

  void tapAt(const Vec2& at) {
    wait();
    touch(kDown, {at});
    touch(kUp, {at});
    settle();
  }
  void tap(const std::string& name) { tapAt(spot(name)); }

  /// Puts a finger down and moves it over two frames.
  void slide(const Vec2& from, const Vec2& by) {
    wait();
    touch(kDown, {from});
    for (const double share : {0.0, 0.5, 1.0}) {
      touch(kMove, {from + by * share});
      frame();
    }
  }

  /// The same, and lifts it once it has come to rest.
  void drag(const Vec2& from, const Vec2& by) {
    slide(from, by);
    settle();
    wait();
    touch(kUp, {from + by});
    settle();
  }

  void type(std::string_view text) {
    for (const char c : text) {
      for (const bool down : {true, false}) phone->handle(android::keyEvents(c == '\n' ? 66 : 0, down, 0, 0, c));
    }
    settle();
  }

  void open(const std::string& builtin) {
    workspace().loader.open({{builtin}}, {});
    settle();
  }

  void pick(ui::Purpose purpose, std::vector<std::string> uris) {
    phone->picked(purpose, std::move(uris));
    settle();
  }

  gl::SurfacelessContext context;
  std::optional<gl::Target> target;
  std::optional<android::Phone> phone;

 private:
  glm::ivec2 size_;
  double now_ = 1;
};

}  // namespace pinhole::test
