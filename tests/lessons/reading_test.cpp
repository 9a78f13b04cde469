#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/driver.h"
#include "app/system_fonts.h"
#include "embedded/embedded.h"
#include "scene/titles.h"
#include "ui/typeset.h"

namespace pinhole::test {
namespace {

using testing::IsEmpty;

constexpr const char* kLesson = R"({"pinhole": 2, "objects": [{"model": "builtin:sphere"}],
  "camera": {"eye": [2, 2, 5], "at": [0, 0, 0], "near": 3, "far": 8, "aspect": 1}, "view": {"layout": "observer"},
  "steps": [{"caption": "So $u$ points right, and $w$ is not drawn.", "readouts": ["camera.u,v"]},
            {"caption": "One control.", "controls": ["camera.fovy"], "set": {"view.layout": "camera",
             "compare": {"mode": "side", "variants": [{"label": "A"}, {"label": "B"}, {"label": "C"}]}}},
            {"caption": "한글"}]})";

std::vector<ui::PlacedLabel> labelsOf(Driver& d, const View& view) {
  const ViewStyle look{.scale = d.app->ui().scale()};
  ImGui::NewFrame();
  auto labels = ui::placeLabels(d.app->ui().theme(), view, overlayOf(view, look, {}), look);
  ImGui::EndFrame();
  return labels;
}

int pixelsOf(const Image& image, const Rect& within, const Color& color) {
  int count = 0;
  for (int i = 0; i < image.width * image.height; ++i) {
    const Vec3 pixel = Vec3(image.rgba[4 * i], image.rgba[4 * i + 1], image.rgba[4 * i + 2]) / 255.0;
    const glm::ivec2 at(i % image.width, image.height - 1 - i / image.width);
    count += glm::distance(pixel, Vec3(color)) < 0.15 && within.contains(Vec2(at)) ? 1 : 0;
  }
  return count;
}

Rect around(const Vec2& middle) {
  return {static_cast<int>(middle.x) - 8, static_cast<int>(middle.y) - 10, 16, 20};
}

class Reading : public testing::Test {
 protected:
  Folder folder;
  Driver d{{folder.write("lesson.json", kLesson)}};
  ui::Links& links = d.state().links;
};

TEST_F(Reading, AWordItsMarkAndItsRowLightEachOtherUp) {
  const Color red = kDarkPalette.axes[0];
  const Vec2 word = links.named.at("u");
  const auto labels = labelsOf(d, d.view(0));
  const auto label = std::ranges::find(labels, "u", &ui::PlacedLabel::text);
  const Vec2 mark = (label->low + label->high) / 2.0;
  EXPECT_GT(pixelsOf(d.picture(), around(word), red), 3);
  EXPECT_FALSE(links.named.contains("w"));
  const int unlit = pixelsOf(d.picture(), around(mark), red);

  d.send({{EventType::pointerMove, word}});
  EXPECT_EQ(links.lit, "u");
  EXPECT_GT(pixelsOf(d.picture(), around(mark), red), 3 * unlit);
  d.send({{EventType::pointerMove, Vec2(1)}});
  EXPECT_EQ(links.lit, "");
  d.send({{EventType::pointerMove, mark}});
  EXPECT_EQ(links.lit, "u");
  d.send({{EventType::pointerMove, links.named.at("v")}});
  EXPECT_EQ(links.lit, "camera.v");
  EXPECT_TRUE(areLinked(links.lit, "v"));
}

TEST_F(Reading, ATapKeepsItLitUntilTheNext) {
  const auto tap = [&](const Vec2& at) {
    d.wait(1);
    d.send({{EventType::touchDown, at}, {EventType::touchUp, at}});
  };
  tap(links.named.at("u"));
  d.wait(3);
  EXPECT_EQ(links.lit, "u");
  tap(links.named.at("u") + Vec2(60, 0));
  EXPECT_EQ(links.lit, "");
}

TEST_F(Reading, AFormulaKeepsToOneLineAndAllKeepsToTheWidth) {
  const Markup markup = parseMarkup("Some words, $a + b + c + d = e$, and 日本語の長い文章は空白がなくても折り返す。");
  for (int width = 70; width < 400; width += 7) {
    const ui::TypeBox box = ui::typeset(d.app->ui().theme(), markup, {}, 19, width);
    const auto lineOf = [&](const char* text) { return std::ranges::find(box.runs, text, &ui::Run::text)->at.y; };
    EXPECT_EQ(lineOf("a"), lineOf("e")) << width;
    EXPECT_EQ(lineOf("e"), lineOf(",")) << width;
    EXPECT_LE(box.width, width);
  }
}

TEST_F(Reading, AWideFigureGetsTheWholeWidthAndTheButtonsStayPut) {
  const Vec2 next = d.spot("▶");
  d.click("▶");
  EXPECT_EQ(d.app->ui().layout().views.width, d.screen.size.x);
  EXPECT_GT(d.app->ui().layout().views.height, 0.8 * d.screen.size.y);
  EXPECT_EQ(d.spot("▶"), next);
  const Rect& cell = d.view(0).rect;  // What lies above a square picture in a tall cell is its own background.
  EXPECT_EQ(pixelsOf(d.picture(), {cell.x, cell.y, 10, 10}, Color(d.scene().background, 1)), 100);
}

TEST_F(Reading, AShellMayDrawTheGlyphsThatItHasNoFileFor) {
  std::vector<std::string> asked;
  const auto drawBars = [&](std::string_view characters) {
    asked.emplace_back(characters);
    std::vector<std::uint8_t> bar(std::size_t{kGlyphEm} * kGlyphRows);
    std::fill_n(bar.begin() + 40L * kGlyphEm, 64 * kGlyphEm, 255);  // An em wide, and half an em high.
    return std::vector<GlyphImage>{{U'한', kGlyphEm, bar}, {U'글', kGlyphEm, bar}};
  };
  d.workspace().assets.systemFonts.emplace(diskStorage(), drawBars);
  d.editor().goTo(2);
  d.app->redraw();
  d.settle();
  EXPECT_THAT(asked, testing::ElementsAre("글한"));
  const ui::LayoutRects& layout = d.app->ui().layout();
  const Rect& words = layout.captionInPanel ? layout.panel : layout.caption;
  const double em = 19 / 1.164;  // DejaVu's line is 1.164 em.
  EXPECT_NEAR(pixelsOf(d.picture(), {words.x, words.y, 100, 35}, kDarkPalette.text), em * em, 0.2 * em * em);
}

TEST(Captions, KeepNoScrollBarFromADrag) {
  // Some of these lengths fill their last line so nearly that a scroll bar would push a word to the next.
  std::string steps;
  std::string caption = R"(A\n\nB\n\n)";
  for (int words = 1; words <= 90; ++words) {
    caption += "i ";
    if (words > 40) steps += fmt::format(R"(, {{"caption": "A"}}, {{"caption": "{}"}})", caption);
  }
  const Folder folder;
  Driver d({folder.write("l.json", R"({"pinhole": 2, "camera": {"aspect": 6}, "steps": [{})" + steps + "]}")}, "",
           {900, 700});
  for (int i = 0; i < 50; ++i) {
    d.press(Key::pageDown);
    d.send({{EventType::pointerMove, {20, 680}}, {EventType::pointerDown}});  // The layout stays as it is.
    d.press(Key::pageDown);
    d.send({{EventType::pointerUp}});
    ASSERT_FALSE(d.app->ui().layout().caption.empty());
    EXPECT_EQ(ImGui::FindWindowByName("caption")->ScrollMax.y, 0) << i;
  }
}

TEST(SystemFonts, AreReadOnlyForTheScriptsThatAppear) {
  const Folder folder;
  std::filesystem::create_directories(pathOf(folder / "fonts/truetype"));
  const std::string_view korean = embeddedFiles().at("fonts/sans.ttf");
  const std::string_view chinese = embeddedFiles().at("fonts/mono.ttf");
  folder.write("fonts/truetype/NanumGothic.ttf", korean);
  folder.write("fonts/malgun.ttf", "not a font");
  folder.write("fonts/msyh.ttc", chinese);
  SystemFonts fonts(diskStorage(), {}, {folder / "missing", folder / "fonts"});
  EXPECT_THAT(fonts.fontsFor("abc é ⊗"), IsEmpty());
  ASSERT_EQ(fonts.fontsFor("한").size(), 1U);
  EXPECT_TRUE(*fonts.fontsFor("한")[0] == korean);
  ASSERT_EQ(fonts.fontsFor("中").size(), 1U);
  EXPECT_TRUE(*fonts.fontsFor("中")[0] == chinese);
  EXPECT_EQ(fonts.fontsFor("中한"), fonts.fontsFor("한中"));
}

TEST(Labels, NoneOverlapsAnotherOrIsLostInAnyLesson) {
  for (const glm::ivec2 size : {glm::ivec2(1024, 768), glm::ivec2(393, 873)}) {
    for (const std::string& name : lessonNames()) {
      Driver d({"lesson:" + name}, "", size);
      for (std::size_t press = 0; press < 2 * d.session().document.steps.size(); ++press) {
        const Step& step = d.session().document.steps[press / 2];
        if (press % 2 == 1 && step.reveal.empty()) continue;
        d.editor().goTo(press / 2, press % 2 == 1);
        d.scene().antialias = false;
        for (int frame = 0; frame < 2; ++frame) d.frame(0);
        for (const View& view : d.app->views().views) {
          const auto labels = labelsOf(d, view);
          for (const ui::PlacedLabel& a : labels) {
            const auto overlaps = [&](const ui::PlacedLabel& b) {
              return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
            };
            EXPECT_EQ(std::ranges::count_if(labels, overlaps), 1) << step.title << ": " << a.text;
          }
          for (const Label& label : overlayOf(view, {.scale = d.app->ui().scale()}, {}).top.labels) {
            if (!view.visible.contains(view.rect.corner() + Vec2(label.at.x, view.rect.height - label.at.y))) continue;
            EXPECT_GT(std::ranges::count(labels, withMinusSigns(label.text), &ui::PlacedLabel::text), 0) << step.title;
          }
        }
      }
    }
  }
}

TEST(Strip, EachStopShowsItsStageAndTidiesUpAfterItself) {
  Driver d({"builtin:sphere"}, "view.layout=observer");
  const Scene& scene = d.scene();
  d.click("Translated");
  EXPECT_EQ(scene.view.space, Space::translated);
  d.click("Projected");
  EXPECT_EQ(scene.view.space, Space::unflipped);
  d.click("Pixels");
  EXPECT_TRUE(scene.raster.coarse && scene.view.layout == Layout::split && scene.view.stage == Stage::rasterizer);
  d.click("Fragment");
  EXPECT_TRUE(scene.probe.show && !scene.raster.coarse);
  d.click("Output merger");
  EXPECT_EQ(scene.view.picture, Picture::depth);
  d.drag(d.spot("Output merger"), d.spot("Camera"));
  EXPECT_TRUE(scene.view.space == Space::camera && scene.view.stage == Stage::camera);
  EXPECT_TRUE(scene.view.picture == Picture::color && !scene.probe.show && !scene.raster.coarse);
}

TEST(Presenting, TheWholePanelShowsAllFourMatricesAt1080p) {
  Driver d({}, "", {1920, 1080});
  d.press(Key::f5);
  d.press(keyOf('p'));
  for (const char* matrix : {"world.matrix", "normal.matrix", "view.matrix", "projection.matrix"}) {
    const Rect rect = d.state().spots.at(matrix);
    EXPECT_LE(rect.y + rect.height, 1080 - 8 * d.app->ui().scale()) << matrix;
  }
}

TEST(Presenting, AMatrixThatChangesBelowTheFoldScrollsIntoView) {
  Driver d({}, "", {1024, 500});
  d.press(Key::f5);
  EXPECT_FALSE(d.state().spots.contains("projection.matrix") &&
               d.spot("projection.matrix").y + d.state().spots["projection.matrix"].height / 2.0 <= 500);
  d.enter("camera.fovy", "50");
  const Rect rect = d.state().spots.at("projection.matrix");
  EXPECT_LE(rect.y + rect.height, 500);
}

TEST(Messages, NameControlsAndNotKeys) {
  Scene scene;
  scene.objects = {{.model = "builtin:teapot"}};
  EXPECT_EQ(withLabels(scene, "objects.0.scale: camera.near (1.5) of a.obj."), "Scale (teapot): near (1.5) of a.obj.");
}

TEST(Observer, ASideThatTheLightMissesIsAsDarkAsInThePicture) {
  Driver d({"builtin:sphere"},
           "view.layout=observer; view.stage=fragment; observer.yaw=0; observer.pitch=0; observer.focus=0,0,0,1.2;"
           "lights.0.type=directional; lights.0.position=0,0,-1; ambient=0.2,0.2,0.2; objects.0.material.diffuse=1,1,1;"
           "show.camera=false; show.frustum=false; show.image_plane=false; show.axes=false; show.grid=false");
  const glm::ivec2 at(d.view(0).rect.corner() + d.view(0).rect.size() * 0.45);
  const Image image = d.picture();
  EXPECT_EQ(image.pixel(at.x, image.height - 1 - at.y)[0], 51);  // The ambient term alone: 0.2 of 255.
}

}  // namespace
}  // namespace pinhole::test
