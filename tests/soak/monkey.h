#pragma once

#include "app/driver.h"

// A seeded monkey at the whole interface.

namespace pinhole::test {

class Monkey {
 public:
  explicit Monkey(unsigned seed) : random_(seed) {
    driver.shell.sandbox = folder_ / "";
    const std::string inputs = PINHOLE_SOURCE_DIR "/tests/inputs/";
    for (const char* name : {"texture-options.obj", "clockwise.d.txt", "lines-and-points.obj", "cloud.obj",
                             "opacity.obj", "far-from-origin.obj", "error-index.obj", "maps/grey16.png"}) {
      files_.push_back(inputs + name);
    }
    for (const std::string& name : lessonNames()) files_.push_back("lesson:" + name);
    files_.insert(files_.end(), {"lesson:vertex-homework", "lesson:shading-homework"});
    files_.push_back(folder_ / "written.json");
    resize(0);
  }

  void act() {
    const int roll = below(1000);
    if (roll < 430) return click(anySpot());
    if (roll < 530) return drag(anySpot(), 40);
    if (roll < 590) return click(inViews());
    if (roll < 700) return drag(below(2) == 0 ? anyGrip() : inViews(), 90);
    if (roll < 770) return typeInto(anySpot());
    if (roll < 850)
      return send(
          {{EventType::pointerMove, below(3) == 0 ? inViews() : anySpot()}, {EventType::wheel, {0, below(13) - 7}}});
    if (roll < 945) return key();
    if (roll < 975) return fingers();
    if (roll < 990) return open();
    if (roll < 998) return resize(below(6));
    loseContext();
  }

  /// Takes its hands off, and waits until nothing moves.
  void letGo() {
    send({{EventType::focusLost}, {EventType::touchCancel}, {EventType::pointerMove, Vec2(-FLT_MAX)}});
    ui::compat::closePopups();
    ui::compat::releaseFocus();
    if (driver.state().dialog != ui::Dialog::none) driver.app->back();
    if (driver.scene().animation.playing) driver.press(Key::space);
    driver.app->redraw();
    driver.wait(2);
  }

  void loseContext() {
    driver.target.reset();
    driver.context.emplace();
    driver.app->dropGraphics();
    send({});
  }

  /// Undoes all that can be undone.
  void rewind() {
    letGo();
    driver.workspace().jobs.cancelAll();
    while (driver.app->back()) driver.settle();
    driver.workspace().preferences = {.tourOffered = true};
    resize(0);
    while (driver.editor().canUndo()) driver.editor().undo();
    driver.settle();
  }

  Driver driver{{}, "objects.0.detail=8; objects.2.detail=8", {600, 440}};
  long events = 0;

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  template <class List>
  auto anyOf(const List& list) {
    return *std::next(std::begin(list), below(std::size(list)));
  }

  Vec2 within(const Rect& rect) {
    return rect.corner() + Vec2(below(std::max(rect.width, 1)), below(std::max(rect.height, 1)));
  }
  Vec2 inViews() { return within(driver.app->ui().layout().views); }
  Vec2 anySpot() { return driver.state().spots.empty() ? inViews() : within(anyOf(driver.state().spots).second); }

  Vec2 anyGrip() {
    const View& view = driver.view(0);
    const auto grips = gripsOf(view, driver.app->ui().scale());
    if (grips.empty()) return inViews();
    const Vec4 clip = view.viewpoint.clipFromWorld() * Vec4(anyOf(grips).shape.back(), 1);
    return view.rect.corner() + glm::clamp(Vec2(clip.x, -clip.y) / clip.w + 1.0, 0.0, 2.0) * view.rect.size() / 2.0;
  }

  /// Draws only until the events are taken, so that the next ones meet tweens and loads half way.
  void send(std::initializer_list<ui::Event> list) {
    for (const ui::Event& event : list) driver.app->handle(event);
    events += static_cast<long>(list.size());
    driver.state().exporting.size = {96, 64};
    driver.state().file.folder = folder_ / "";
    do {
      driver.frame(0.12);
    } while (driver.app->ui().pending());
    driver.workspace().settle();
  }

  void click(const Vec2& at) { send({{EventType::pointerMove, at}, {EventType::pointerDown}, {EventType::pointerUp}}); }

  void drag(const Vec2& from, int reach) {
    const int button = below(8) == 0 ? 1 : 0;
    const auto somewhere = [&] { return from + Vec2(below(2 * reach), below(2 * reach)) - static_cast<double>(reach); };
    send({{EventType::pointerMove, from}, {EventType::pointerDown, {}, button}, {EventType::pointerMove, somewhere()}});
    if (below(6) == 0) key();  // With the button still down.
    send({{EventType::pointerMove, somewhere()}, {EventType::pointerUp, {}, button}});
  }

  void press(Key key, ui::Modifiers modifiers = {}) {
    send({{.type = EventType::keyDown, .key = key, .modifiers = modifiers}, {.type = EventType::keyUp, .key = key}});
  }

  void typeInto(const Vec2& at) {
    click(at);
    for (const char c :
         std::string_view(anyOf(std::array{"0", "-1", "7", "1e30", "1e-30", "%n", "{", "0,5", "90", "1/3", "2+"}))) {
      send({{.type = EventType::text, .id = c}});
    }
    press(Key::enter);
  }

  void key() {
    if (below(4) == 0) return press(keyOf(anyOf(std::string_view("zzzyys"))), {.control = true});
    if (below(3) == 0) return press(keyOf(anyOf(std::string_view("12345 fprtthqwasd"))));
    press(anyOf(std::array{Key::pageDown, Key::pageDown, Key::pageDown, Key::right, Key::pageUp, Key::escape,
                           Key::escape, Key::f5, Key::f2, Key::tab, Key::backspace}));
  }

  void fingers() {
    const Vec2 at = below(2) == 0 ? inViews() : anySpot();
    send({{EventType::touchDown, at}, {EventType::touchMove, at + Vec2(below(40), below(40))}});
    if (below(2) == 0)
      send({{EventType::touchDown, inViews(), 1}, {EventType::touchMove, inViews(), 1}, {EventType::touchUp, {}, 1}});
    send({{below(4) == 0 ? EventType::touchCancel : EventType::touchUp, at}});
  }

  void open() {
    driver.app->choose(below(5) == 0 ? ui::Purpose::addModel : ui::Purpose::open, {anyOf(files_)});
    send({});
    send({});
    if (driver.state().spots.contains("Don't save")) click(driver.spot("Don't save"));
  }

  void resize(int which) {
    constexpr std::array<ui::Screen, 6> kScreens{{{{600, 440}, 0.55},
                                                  {{560, 560}, 0.5},
                                                  {{640, 400}, 0.6},
                                                  {{260, 560}, 0.65, {0, 15, 0, 20}, true},
                                                  {{560, 260}, 0.65, {20, 0, 0, 0}, true},
                                                  {{9, 3}, 1}}};
    driver.screen = kScreens[which];
    driver.app->setScreen(driver.screen);
    send({});
    if (driver.screen.size.x < 100) resize(0);
  }

  Folder folder_;
  std::vector<std::string> files_;
  std::mt19937 random_;
};

}  // namespace pinhole::test
