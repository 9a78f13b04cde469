#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>

#include "app/driver.h"
#include "scene/document_json.h"

// A seeded monkey at the whole interface. PINHOLE_SOAK_EVENTS and PINHOLE_SOAK_SEED change its length and course.

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace pinhole::test {
namespace {

long setting(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atol(text) : otherwise;
}

double heapMegabytes() {
#ifdef __SANITIZE_ADDRESS__
  return static_cast<double>(__sanitizer_get_current_allocated_bytes()) / 1e6;
#else
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
#endif
}

/// Of every kind but programs, which are a cache with a fixed number of keys.
int liveGlObjects() {
  int live = 0;
  for (GLuint name = 1; name < 200000; ++name) {
    live +=
        glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) + glIsVertexArray(name);
  }
  return live;
}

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

  /// Lets go of everything, and undoes all that can be undone.
  void rewind() {
    send({{EventType::focusLost}, {EventType::touchCancel}});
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
    driver.state().picture.size = {96, 64};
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
    for (const char c : std::string_view(anyOf(std::array{"0", "-1", "7", "1e30", "1e-30", "%n", "{", "0,5", "90"}))) {
      send({{.type = EventType::text, .id = c}});
    }
    press(Key::enter);
  }

  void key() {
    if (below(4) == 0) return press(keyOf(anyOf(std::string_view("zzzyys"))), {.control = true});
    if (below(3) == 0) return press(keyOf(anyOf(std::string_view("12345 fprthwasd"))));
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

  void loseContext() {
    driver.target.reset();
    driver.context.emplace();
    driver.app->dropGraphics();
    send({});
  }

  Folder folder_;
  std::vector<std::string> files_;
  std::mt19937 random_;
};

bool allFinite(const ViewList& list) {
  double sum = 0;
  const auto add = [&](const Mat4& matrix) { sum += glm::dot(matrix * Vec4(1), Vec4(1)); };
  for (const View& view : list.views) {
    add(view.frame->camera.clipFromWorld());
    add(view.viewpoint.clipFromWorld());
    for (const Instance& instance : view.frame->instances) add(instance.worldFromObject * Mat4(instance.normalMatrix));
  }
  return std::isfinite(sum);
}

TEST(Soak, AMonkeyBreaksNothing) {
  const long total = setting("PINHOLE_SOAK_EVENTS", 600);
  Monkey monkey(setting("PINHOLE_SOAK_SEED", 1));
  Driver& driver = monkey.driver;
  const Session first = driver.session();
  monkey.rewind();
  const int firstObjects = liveGlObjects();
  double earlyHeap = 0;

  for (int quarter = 1; quarter <= 4; ++quarter) {
    while (monkey.events < total * quarter / 4) {
      monkey.act();
      ASSERT_EQ(gl::takeError(), 0U) << "after event " << monkey.events;
      ASSERT_TRUE(allFinite(driver.app->views())) << formatSession(driver.session());
      // Whatever the interface can make must open again.
      ASSERT_NO_THROW(parseSession(formatSession({.scene = driver.scene()}), "soak"))
          << formatSession(driver.session());
    }
    monkey.rewind();
    EXPECT_TRUE(driver.scene() == first.scene && driver.session().document == first.document)
        << formatSession(driver.session());

    // With the redo history gone, what is left beyond the start is what the caches keep.
    driver.editor().forgetHistory();
    driver.workspace().loader.open({}, {});
    driver.settle();
    driver.editor().undo();
    driver.settle();
    const int objects = liveGlObjects();
    const double heap = heapMegabytes();
    std::printf("%ld events: %d GL objects (%d at first), %.1f MB of heap\n", monkey.events, objects, firstObjects,
                heap);
    EXPECT_LT(objects, firstObjects + 1000) << "about a hundred idle meshes are kept, at up to nine objects each";
    if (quarter == 1) earlyHeap = heap;
    EXPECT_LT(heap, earlyHeap + 150);
  }
  driver.app->dropGraphics();
  driver.target.reset();
  EXPECT_EQ(liveGlObjects(), 0);
}

}  // namespace
}  // namespace pinhole::test
