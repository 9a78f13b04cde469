#include <fmt/format.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <cmath>
#include <cstring>
#include <set>

#include "app/driver.h"
#include "app/figure.h"
#include "embedded/embedded.h"
#include "overlay/caption.h"
#include "overlay/shader_readouts.h"
#include "scene/document_json.h"
#include "shell/native/native.h"
#include "ui/ui.h"

namespace pinhole {
namespace {

using testing::Contains;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pointwise;

/// One built-in lesson, drawn through the real shaders.
class Player {
 public:
  explicit Player(const std::string& name) : document(builtinLesson(name)) {}

  Image show(std::size_t step, bool answered) { return figure.draw(sceneOfStep(document, step, answered)); }

  /// Throws for a title that the lesson does not have.
  void goTo(std::string_view title, bool answered) {
    index_ = std::ranges::find(document.steps, title, &Step::title) - document.steps.begin();
    show(index_, answered);
  }

  const Frame& frame() const { return *figure.views().frame; }
  Readout lines(std::string_view readout) const { return linesOf(readout, frame(), figure.measurements()); }
  std::string spoken(std::string_view text) const { return withLiveValues(text, frame(), figure.measurements()); }
  std::string answer() const { return spoken(document.steps[index_].answer); }

  /// The numbers of a row among those that the step puts forward; none if it does not.
  std::vector<double> numbers(std::string_view readout, std::string_view id) const {
    for (const std::string& name : document.steps[index_].readouts) {
      for (const Line& line : lines(name)) {
        if (findReadout(name)->name == readout && line.id == id) return line.quantity.numbers();
      }
    }
    return {};
  }

  gl::SurfacelessContext context;
  Document document;
  AssetStore assets{diskStorage()};
  Figure figure{assets, document, {.size = {400, 300}}};

 private:
  std::size_t index_ = 0;
};

auto near(const std::vector<double>& expected) {
  return Pointwise(DoubleNear(5e-4), expected);
}

/// The scene without its subject, be that objects, vectors, a curve or axes.
Scene emptied(Scene scene) {
  for (Object& object : scene.objects) object.visible = false;
  scene.vectors.show = Product::off;
  scene.bezier.show = BezierStudy::off;
  scene.show.axes = scene.show.axes && !scene.objects.empty();
  return scene;
}

/// The share of pixels in which two pictures differ.
double differenceOf(const Image& a, const Image& b) {
  int different = 0;
  for (std::size_t i = 0; i < a.rgba.size(); i += 4) different += std::memcmp(&a.rgba[i], &b.rgba[i], 3) != 0 ? 1 : 0;
  return static_cast<double>(different) / (a.width * a.height);
}

/// All the words that a step puts on screen.
std::string wordsOf(const Player& player, const Step& step) {
  std::string words = step.title + player.spoken(step.caption) + player.spoken(step.answer);
  for (const std::string& name : step.readouts) {
    for (const Line& line : player.lines(name)) {
      words += line.label + line.text + line.quantity.text();
      for (const std::string& symbol : line.symbols) words += plainTextOf(parseFormula(symbol));
    }
  }
  for (const View& view : player.figure.views().views) {
    const Overlay overlay = overlayOf(view, {}, player.figure.measurements());
    words += overlay.title;
    for (const Label& label : overlay.top.labels) words += label.text;
    for (const LegendEntry& entry : overlay.legend) words += entry.text;
  }
  return words;
}

void expectPanelIsSound(const Player& player, const Step& step) {
  for (const std::string& key : step.controls) {
    EXPECT_TRUE(fieldOf(key).isValue()) << key;
    EXPECT_NO_THROW(getValue(player.frame().scene, key)) << key;
  }
  for (const std::string& name : step.readouts) {
    ASSERT_NE(findReadout(name), nullptr) << name;
    std::vector<std::string> ids;
    for (const Line& line : player.lines(name)) ids.push_back(line.id);
    EXPECT_THAT(ids, Contains(Not(IsEmpty()))) << name << " has nothing to say";
    if (name == findReadout(name)->name) continue;
    const std::string_view rows = std::string_view(name).substr(name.find('.') + 1);
    for (const std::string_view id : split(rows, ",")) EXPECT_THAT(ids, Contains(std::string(id))) << name;
  }
}

class EachLesson : public testing::TestWithParam<std::string> {};

TEST_P(EachLesson, EveryStepDrawsAndSaysAllThatItNames) {
  Player player(GetParam());
  for (std::size_t i = 0; i < player.document.steps.size(); ++i) {
    const Step& step = player.document.steps[i];
    SCOPED_TRACE(step.title);
    std::optional<Image> asked;
    for (const bool answered : {false, true}) {
      if (answered && !step.isQuestion()) break;
      const Image empty = player.figure.draw(emptied(sceneOfStep(player.document, i, answered)));
      const Image image = player.show(i, answered);
      EXPECT_EQ(gl::takeError(), 0U);
      EXPECT_GT(differenceOf(image, empty), 0.01);
      // What an answer reveals shows, except where its point is that the picture stays the same.
      if (asked && !step.reveal.empty() && player.frame().scene.upload == Upload::once) {
        EXPECT_GT(differenceOf(image, *asked), 0.01);
      }
      asked = image;

      expectPanelIsSound(player, step);
      EXPECT_THAT(player.spoken(answered ? step.caption + step.answer : step.caption), Not(HasSubstr("{")));
      EXPECT_EQ(ui::unusualCharactersOf({}, {}, wordsOf(player, step)), "");
    }
  }
}

TEST_P(EachLesson, NoQuestionShowsWhatItsAnswerQuotes) {
  Player player(GetParam());
  for (std::size_t i = 0; i < player.document.steps.size(); ++i) {
    const Step& step = player.document.steps[i];
    SCOPED_TRACE(step.title);
    player.show(i, true);
    std::map<std::string, std::string> results;
    parseMarkup(step.answer, [&](std::string_view name) {
      const std::string quote = fmt::format("{{{}}}", name);
      if (step.caption.find(quote) == std::string::npos) results[std::string(name)] = player.spoken(quote);
      return std::nullopt;
    });
    player.show(i, false);
    for (const auto& [name, value] : results) {
      EXPECT_THAT(withLiveValues('{' + name + '}', player.frame(), player.figure.measurements(), step.hold), Not(value))
          << name;
    }
  }
}

TEST_P(EachLesson, GivesTheSameNumbersOnEveryScreen) {
  Player player(GetParam());
  for (std::size_t i = 0; i < player.document.steps.size(); ++i) {
    const Step& step = player.document.steps[i];
    const auto numbersAt = [&](glm::ivec2 size) {
      const ViewList views = makeViews(sceneOfStep(player.document, i, true), player.assets, {0, 0, size.x, size.y}, 4);
      std::string text = withLiveValues(step.caption + step.answer, *views.frame, {});
      for (const std::string& name : step.readouts) {
        for (const Line& line : linesOf(name, *views.frame, {})) {
          text += line.quantity.text() + '\n';
          EXPECT_TRUE(line.id.empty() || isQuantityName(line.quantity.name)) << line.quantity.name;
        }
      }
      return text;
    };
    EXPECT_EQ(numbersAt({1500, 800}), numbersAt({390, 410})) << step.title;
  }
}

TEST_P(EachLesson, FixesWhatWouldOtherwiseDependOnTheScreen) {
  const Document document = builtinLesson(GetParam());
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    SCOPED_TRACE(document.steps[i].title);
    const Scene scene = sceneOfStep(document, i, true);
    EXPECT_TRUE(scene.camera.eye && scene.camera.at && scene.camera.zNear && scene.camera.zFar && scene.camera.aspect);
    EXPECT_NE(scene.cull.face, CullFace::automatic);
    for (const Light& light : scene.lights) EXPECT_TRUE(light.position);
  }
}

TEST_P(EachLesson, AStepLooksTheSameHoweverItWasReached) {
  Player player(GetParam());
  Editor editor({.document = player.document, .scene = player.document.base});
  std::vector<Image> forwards;
  while (editor.session().step != player.document.steps.size() - 1) {
    editor.next();
    forwards.push_back(player.figure.draw(editor.scene()));
  }
  for (forwards.pop_back(); !forwards.empty(); forwards.pop_back()) {
    editor.session().scene = patched(editor.scene(), parsePatch("camera.fovy=70; shading.mode=flat; view.scrub=4.5"));
    player.figure.draw(editor.scene());
    editor.previous();
    EXPECT_TRUE(player.figure.draw(editor.scene()).rgba == forwards.back().rgba)
        << player.document.steps[editor.session().step.value_or(0)].title;
  }
}

TEST_P(EachLesson, EveryGlideStaysASceneThatCanBeDrawn) {
  const Document document = builtinLesson(GetParam());
  AssetStore assets(diskStorage());
  Scene from = sceneOfStep(document, 0, false);
  for (std::size_t press = 1; press < 2 * document.steps.size(); ++press) {
    const Scene to = sceneOfStep(document, press / 2, press % 2 == 1);
    for (const double t : {0.1, 0.3, 0.5, 0.7, 0.9}) {
      EXPECT_NO_THROW(makeViews(tween(from, to, t), assets, {0, 0, 640, 480}, 4)) << document.steps[press / 2].title;
      EXPECT_NO_THROW(makeViews(tween(to, from, t), assets, {0, 0, 640, 480}, 4)) << document.steps[press / 2].title;
    }
    from = to;
  }
}

TEST_P(EachLesson, FitsASmallProjectorWithoutScrolling) {
  test::Driver driver({"lesson:" + GetParam()}, "", {1024, 768});
  driver.press(ui::Key::f5);  // Text is larger while presenting.
  for (std::size_t i = 0; i < driver.session().document.steps.size(); ++i) {
    driver.editor().goTo(i, true);
    driver.scene().antialias = false;
    for (int frame = 0; frame < 3; ++frame) driver.frame(0);
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
      const std::string_view name = window->Name;
      if (!window->Active || !(name.starts_with("panel") || name == "caption")) continue;
      EXPECT_LE(window->ScrollMax.y, 0) << driver.session().document.steps[i].title << ": " << name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Lessons, EachLesson,
                         testing::Values("tour", "vertex", "modelling", "viewing", "visibility", "shading", "light",
                                         "merging", "maps", "motion"),
                         [](const auto& lesson) { return lesson.param; });

TEST(Lessons, AreReadWithoutANotice) {
  EXPECT_THAT(lessonNames(), testing::ElementsAre("tour", "vertex", "modelling", "viewing", "visibility", "shading",
                                                  "mistakes", "light", "merging", "maps", "motion"));
  for (const auto& [file, text] : embeddedFiles()) {
    if (!file.ends_with(".json")) continue;
    EXPECT_THAT(parseDocument(text, std::string(file)).notices, IsEmpty()) << file;
  }
}

TEST(Lessons, TeachEveryTopicOfTheSyllabus) {
  const std::map<std::string, std::set<std::string>> syllabus{
      {"tour", {}},
      {"vertex", {"A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9"}},
      {"modelling", {"B1", "B2", "B3", "B4", "B5", "B6", "B7"}},
      {"viewing", {"C1", "C2", "C3", "C4", "C5", "C6", "C7"}},
      {"visibility", {"D1", "D2", "D3", "D4", "D5"}},
      {"shading", {"E1", "E2", "E3", "E4", "E5", "E6", "E7"}},
      {"light", {"F1", "F2", "F3", "F4"}},
      {"merging", {"G1", "G2", "G3"}},
      {"maps", {"H1", "H2", "H3"}},
      {"motion", {"I1", "I2", "I3", "I4", "I5"}}};
  for (const auto& [name, topics] : syllabus) {
    std::set<std::string> taught;
    for (const Step& step : builtinLesson(name).steps) {
      EXPECT_EQ(step.topics.empty(), topics.empty()) << step.title;
      taught.insert(step.topics.begin(), step.topics.end());
    }
    EXPECT_EQ(taught, topics) << name;
  }
}

// The expected numbers below are the syllabus's worked examples, or worked out by hand.

TEST(WorkedExamples, VertexProcessing) {
  Player player("vertex");
  const double fifth = 1 / std::sqrt(5.0);
  player.goTo("Do normals scale too?", true);
  EXPECT_THAT(player.numbers("normal", "n"), near({std::sqrt(0.5), std::sqrt(0.5), 0}));
  EXPECT_THAT(player.numbers("normal", "right"), near({fifth, 2 * fifth, 0}));
  EXPECT_THAT(player.numbers("normal", "naive"), near({2 * fifth, fifth, 0}));

  player.goTo("The view transform: rotate", true);
  EXPECT_EQ(player.spoken("{camera.eye} {camera.at} {camera.up}"), "(18, 8, 0) (10, 2, 0) (0, 1, 0)");
  EXPECT_THAT(player.numbers("camera", "at_camera"), near({0, 0, -10}));

  player.goTo("A game engine's camera", true);
  EXPECT_EQ(player.spoken("{camera.engine_position} {camera.engine_rotation}"), "(0, 1, −10) (0, 0, 0)");
  EXPECT_THAT(player.answer(), HasSubstr("EYE is (0, 1, 10), looking towards (0, 1, 9)"));

  player.goTo("The z-flip", true);
  EXPECT_THAT(player.numbers("projection", "row3"), near({0, 0, -2, -3}));
  EXPECT_THAT(player.numbers("projection", "unflipped"), near({0, 0, 2, 3}));
}

TEST(WorkedExamples, Modelling) {
  Player player("modelling");
  player.goTo("Order matters", true);  // The spout is the teapot's +x.
  const auto& views = player.figure.views().views;
  EXPECT_NEAR(views.at(0).frame->picked()->worldFromObject[0].z, -1, 1e-9);
  EXPECT_NEAR(views.at(1).frame->picked()->worldFromObject[0].y, 1, 1e-9);

  player.goTo("Quaternion algebra", false);  // (cos 30° + j sin 30°)(1 + i)/√2
  EXPECT_THAT(player.numbers("quaternions", "product"), near({0.6124, 0.6124, 0.3536, -0.3536}));
  EXPECT_THAT(player.numbers("quaternions", "reversed"), near({0.6124, 0.6124, 0.3536, 0.3536}));

  player.goTo("The short way round", false);
  EXPECT_EQ(player.spoken("{slerp.dot} {slerp.angle}"), "−0.707 270°");
  player.goTo("The short way round", true);
  EXPECT_THAT(player.answer(), HasSubstr("shrinks to 90°"));
}

TEST(WorkedExamples, Viewing) {
  Player player("viewing");
  player.goTo("The synthetic camera", true);
  EXPECT_THAT(player.answer(), HasSubstr("= 24.19°"));  // 2·atan(12/56)

  const double half = std::sqrt(0.5);
  player.goTo("Move the world instead", false);
  EXPECT_EQ(player.spoken("{camera.steps}"), "translate(0,0,−14.142) rotateX(45)");
  EXPECT_THAT(player.numbers("view", "matrix"),
              near({1, 0, 0, 0, 0, half, -half, 0, 0, half, half, -14.142, 0, 0, 0, 1}));
  player.goTo("Move the world instead", true);
  EXPECT_THAT(player.answer(), HasSubstr("translate(0,0,−10) rotateY(−90)"));

  player.goTo("A shadow is a projection", false);  // From (−2, 4, 0) through (0, 1.8, 0): w = 1 − 1.8/4.
  EXPECT_THAT(player.numbers("shadow", "vertex"), near({0.9, 0, 0, 0.55}));
  player.goTo("A shadow is a projection", true);
  EXPECT_LT(player.numbers("shadow", "vertex").at(3), 0);
}

TEST(WorkedExamples, Visibility) {
  Player player("visibility");
  player.goTo("Back faces", false);
  EXPECT_GT(player.numbers("fates", "culled").at(0), player.numbers("fates", "total").at(0) / 2);
  player.goTo("Back faces", true);
  EXPECT_EQ(player.numbers("fates", "culled").at(0), player.numbers("fates", "total").at(0) / 2);

  player.goTo("Clipping adds corners", false);
  EXPECT_THAT(player.numbers("clipping", "corners"), near({4}));
  player.goTo("Clipping adds corners", true);
  EXPECT_THAT(player.numbers("clipping", "corners"), near({6}));

  player.goTo("Z-fighting", false);  // distance² / (near · 2¹⁶)
  EXPECT_EQ(player.spoken("{depth.gap}"), "0.0305");
  player.goTo("Z-fighting", true);
  EXPECT_EQ(player.spoken("{depth.gap}"), "0.00305");
}

TEST(WorkedExamples, Motion) {
  Player player("motion");
  player.goTo("Volume, then triangle", false);
  EXPECT_EQ(player.spoken("{picking.volumes}: {picking.hit}"), "1 of 3: nothing");
  player.goTo("Volume, then triangle", true);
  EXPECT_EQ(player.spoken("{picking.hit}"), "torus");
  player.goTo("The arcball", true);
  EXPECT_THAT(player.numbers("arcball", "arc"), near({30}));
  player.goTo("Skinning one vertex", true);
  EXPECT_THAT(player.numbers("skin", "skinned"), near({1.75, 0.25, 0}));
  player.goTo("The pinched twist", true);
  EXPECT_THAT(player.numbers("skin", "det"), near({std::pow(std::cos(glm::radians(165.0 / 2)), 2)}));
  player.goTo("From the bind pose to the window", true);
  EXPECT_EQ(shaderFilesOf(player.frame()).at(player.frame().scene.view.shader), "skinning.glsl");
}

TEST(WorkedExamples, Shading) {
  Player player("shading");
  player.goTo("One pixel, by hand", true);
  EXPECT_LT(player.numbers("lighting", "n_dot_l").at(0), 0);
  EXPECT_GT(player.numbers("lighting", "r_dot_v").at(0), 0);
  EXPECT_THAT(player.numbers("lighting", "specular"), near({0, 0, 0}));

  player.goTo("Vertex normals", false);  // Midway between two normals that are 60° apart.
  EXPECT_THAT(player.numbers("interpolation", "length"), near({std::sqrt(3.0) / 2}));
}

TEST(WorkedExamples, Merging) {
  Player player("merging");
  player.goTo("Source and destination", true);  // ¼ · (1, 0.4, 0.2) + ¾ · (0.2, 0.6, 1)
  EXPECT_THAT(player.numbers("blending", "result"), near({0.4, 0.55, 0.8}));
  player.goTo("Premultiplied alpha", true);
  EXPECT_THAT(player.numbers("blending", "result"), near({0.6, 0.5, 0.6}));
  player.goTo("Coverage and the resolve", true);  // ¾ · (1, 0.6, 0.2) + ¼ · (0.2, 0.2, 0.4)
  EXPECT_THAT(player.numbers("samples", "resolved"), near({0.8, 0.5, 0.25}));
  player.goTo("A depth for each sample", false);
  EXPECT_EQ(player.spoken("{samples.shadings}"), "2");
}

TEST(Readouts, AStepCanNameSomeRowsAndStillGetsWarnings) {
  Player player("viewing");
  player.goTo("A shadow is a projection", true);
  const Readout lines = player.lines("shadow.vertex");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_EQ(lines[0].id, "vertex");
  EXPECT_EQ(lines[1].kind, Line::Kind::warning);
  EXPECT_EQ(player.lines("facing.n").at(0).kind, Line::Kind::note);  // No triangle is picked.
  EXPECT_THAT(player.lines("nonsense.n"), IsEmpty());
}

TEST(Observer, KeepsTheCameraAndTheAxesInViewFromAnySide) {
  AssetStore assets(diskStorage());
  Scene scene = sceneOfStep(builtinLesson("vertex"), 6, false);
  std::mt19937 random(7);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int i = 0; i < 100; ++i) {
    scene.observer = {.yaw = between(-180, 180), .pitch = between(-80, 80)};
    scene.handedness = i % 2 == 0 ? Handedness::right : Handedness::left;
    setMorph(scene.view, between(1, 3));
    const ViewList list = makeViews(scene, assets, {0, 0, static_cast<int>(between(300, 1200)), 600}, 0);
    std::set<std::string> shown;
    for (const Label& label : overlayOf(list.views.at(0), {}, {}).top.labels) {
      if (list.views[0].rect.contains(label.at)) shown.insert(label.text);
    }
    EXPECT_THAT(shown, testing::IsSupersetOf({"EYE", "AT", "UP", "u", "v", "n", "x", "y", "z"})) << i;
  }
}

}  // namespace
}  // namespace pinhole
