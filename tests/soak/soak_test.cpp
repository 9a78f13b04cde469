#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>

#include "scene/document_json.h"
#include "soak/eyes.h"
#include "soak/monkey.h"

// PINHOLE_SOAK_EVENTS and PINHOLE_SOAK_SEED change the monkey's length and course.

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

/// Those that are left with nothing in the scene, since a mesh keeps the arrays of each way in which it has been drawn.
int glObjectsWithoutMeshes(Driver& driver) {
  driver.editor().edit([](Scene& scene) {
    scene.objects.clear();
    scene.ground.show = scene.shadow.show = false;
  });
  driver.app->redraw();
  driver.settle();
  driver.workspace().assets.trim(0);
  driver.app->redraw();
  driver.settle();
  const int objects = liveGlObjects();
  driver.editor().undo();
  driver.app->redraw();
  driver.settle();
  return objects;
}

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

/// Whatever the interface can make must open again as it was: the autosave, and the lesson with each of its steps.
void expectRoundTrips(const Session& session) {
  const Session restored = parseSession(formatSession(session), "soak");
  EXPECT_EQ(restored.step, session.step);
  const Document document = session.saved();
  const Document read = parseDocument(formatDocument(document, "/a.json"), "/a.json").document;
  // Files hold twelve digits, so scenes are compared as the keys that a user would type.
  const auto keysOf = [](const Scene& scene) {
    std::string text;
    for (const Assignment& assignment : difference({}, scene)) text += formatAssignment(assignment) + '\n';
    return text;
  };
  EXPECT_EQ(keysOf(restored.scene), keysOf(session.scene));
  EXPECT_EQ(keysOf(read.base), keysOf(document.base));
  ASSERT_EQ(read.steps.size(), document.steps.size());
  for (std::size_t i = 0; i < read.steps.size(); ++i) {
    const auto words = [](const Step& s) {
      return std::tie(s.title, s.caption, s.answer, s.controls, s.readouts, s.hold);
    };
    EXPECT_TRUE(words(read.steps[i]) == words(document.steps[i])) << "step " << i + 1;
    if (i == session.step) {
      EXPECT_EQ(keysOf(sceneOfStep(read, i, true)), keysOf(sceneOfStep(document, i, true)));
    }
  }
}

TEST(Soak, AMonkeyBreaksNothing) {
  constexpr long kEventsToALook = 50;
  const long total = setting("PINHOLE_SOAK_EVENTS", 1200);
  Monkey monkey(setting("PINHOLE_SOAK_SEED", 1));
  Driver& driver = monkey.driver;
  const Session first = driver.session();
  monkey.rewind();
  const int firstObjects = glObjectsWithoutMeshes(driver);
  double earlyHeap = 0;
  long nextLook = kEventsToALook;
  int looks = 0;

  for (int quarter = 1; quarter <= 4; ++quarter) {
    while (monkey.events < total * quarter / 4) {
      monkey.act();
      SCOPED_TRACE(fmt::format("after event {}", monkey.events));
      ASSERT_EQ(gl::takeError(), 0U);
      ASSERT_TRUE(allFinite(driver.app->views())) << formatSession(driver.session());
      ASSERT_TRUE(showsNoRawValue(driver));
      if (monkey.events < nextLook) continue;
      nextLook = monkey.events + kEventsToALook;
      monkey.letGo();
      const Session& session = driver.session();  // A student's numbers and work are kept apart from it.
      ASSERT_NO_FATAL_FAILURE(expectRoundTrips(session.attempt.empty() ? session : session.asWritten()));
      if (!followsFromItsState(driver)) continue;
      EXPECT_TRUE(looksAsAFreshOneWould(driver, monkey.events)) << formatSession({.scene = driver.scene()});
      ++looks;
    }
    monkey.rewind();
    EXPECT_TRUE(driver.scene() == first.scene && driver.session().document == first.document)
        << formatSession(driver.session());

    // With the redo history and the idle meshes gone, only a leak can be left beyond the start.
    driver.editor().forgetHistory();
    driver.workspace().loader.open({}, {});
    driver.settle();
    driver.editor().undo();
    driver.settle();
    const int objects = glObjectsWithoutMeshes(driver);
    monkey.loseContext();  // The driver keeps memory for each shader that it has compiled.
    const double heap = heapMegabytes();
    std::printf("%ld events: %d GL objects (%d at first), %.1f MB of heap\n", monkey.events, objects, firstObjects,
                heap);
    EXPECT_LE(objects, firstObjects + 64)
        << "built-in images, skies and the meshes of files that undo can bring back may stay";
    if (quarter == 1) earlyHeap = heap;
    EXPECT_LT(heap, earlyHeap + 3);
  }
  EXPECT_GT(looks, total / kEventsToALook / 3) << "the monkey hardly looked";
  driver.app->dropGraphics();
  driver.target.reset();
  EXPECT_EQ(liveGlObjects(), 0);
}

}  // namespace
}  // namespace pinhole::test
