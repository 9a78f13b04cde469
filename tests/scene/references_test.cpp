// What names an element of a list keeps naming it, and what a file holds survives saving.

#include <nlohmann/json.hpp>

#include "scene/checks.h"
#include "scene/document_json.h"
#include "scene/editor.h"

namespace pinhole {
namespace {

Editor editorOf(std::string_view text) {
  const Document document = parseDocument(text, "a.json").document;
  return Editor({.document = document, .scene = document.base});
}

Document reopened(const Editor& editor) {
  return parseDocument(formatDocument(editor.session().saved(), "a.json"), "a.json").document;
}

constexpr const char* kThree =
    R"({"objects": [{"name": "cube"}, {"name": "sphere", "note": "round"}, {"name": "torus"}],
  "lights": [{}, {"type": "point"}], "compare.variants": [{"set": "objects.2.spin=1"}], "steps": [
  {"caption": "{objects.1.position} {objects.0.spin} {x}", "answer": "{lights.1.color}", "hold": ["objects.1.spin"],
   "controls": ["objects.0.spin", "objects.1.position", "lights.1.type"], "set": {"objects.1.position": [0, 1, 0], "shadow.light": 1}},
  {"set": {"compare.variants": [{"set": "objects.1.spin=5; objects.0.spin=4"}]}},
  {"caption": "{objects.1.name}", "set": {"objects": [{"name": "own 0"}, {"name": "own 1"}], "pick.object": 1}},
  {"caption": "{objects.3.model}", "set": {"objects.3.model": "builtin:teapot"}}]})";

TEST(References, FollowTheirObjectsWhenOneIsRemoved) {
  Editor editor = editorOf(kThree);
  editor.removeObject(0);
  const Document lesson = reopened(editor);
  EXPECT_EQ(lesson.steps[0].caption, "{objects.0.position} (removed) {x}");
  EXPECT_THAT(lesson.steps[0].controls, ElementsAre("objects.0.position", "lights.1.type"));
  EXPECT_THAT(lesson.steps[0].hold.names, ElementsAre("objects.0.spin"));
  EXPECT_EQ(lesson.base.compare.variants.at(0).set, "objects.1.spin=1");
  EXPECT_EQ(sceneOfStep(lesson, 1, false).compare.variants.at(0).set, "objects.0.spin=5");
  EXPECT_EQ(lesson.steps[2].caption, "{objects.1.name}") << "this step has a list of its own";
  EXPECT_EQ(sceneOfStep(lesson, 2, false).pick.object, 1);
  EXPECT_EQ(lesson.steps[3].caption, "{objects.2.model}");
  EXPECT_EQ(sceneOfStep(lesson, 3, false).objects.at(2).model, "builtin:teapot");
  EXPECT_THAT(lesson.unknown, ElementsAre(UnknownKey{"objects.0.note", "\"round\""}));
}

TEST(References, AnObjectThatAStepAddsStaysItsOwn) {
  Editor editor = editorOf(kThree);
  editor.addObject(editor.scene().objects[0]);
  const Scene scene = sceneOfStep(reopened(editor), 3, false);
  EXPECT_EQ(scene.objects.at(3).model, "builtin:cube");
  EXPECT_EQ(scene.objects.at(4).model, "builtin:teapot");
}

TEST(References, FollowLightsAndTransformSteps) {
  Editor editor = editorOf(kThree);
  editor.edit([](Scene& scene) { scene.lights.erase(scene.lights.begin()); });
  EXPECT_EQ(reopened(editor).steps[0].answer, "{lights.0.color}");
  EXPECT_EQ(sceneOfStep(reopened(editor), 0, false).shadow.light, 0);

  editor = editorOf(R"({"objects": [{}, {"steps": [{}, {"kind": "rotate"}, {"kind": "scale"}]}], "steps": [
      {"caption": "{objects.1.steps.1.angle}", "set": {"objects.1.steps.2.value": [2, 2, 2]}}]})");
  editor.edit([](Scene& scene) { std::swap(scene.objects[1].steps[1], scene.objects[1].steps[2]); });
  editor.edit([](Scene& scene) { scene.objects[1].steps.erase(scene.objects[1].steps.begin()); });
  editor.removeObject(0);
  EXPECT_EQ(reopened(editor).steps[0].caption, "{objects.0.steps.1.angle}");
  EXPECT_EQ(reopened(editor).steps[0].set, parsePatch("objects.0.steps.0.value=2,2,2"));
}

TEST(References, WithinAStepFollowOnScreenAndAreKeptOnlyByRecapture) {
  Editor editor = editorOf(kThree);
  editor.goTo(0);
  editor.removeObject(0);
  EXPECT_THAT(editor.session().shownStep()->caption, StartsWith("{objects.0.position}"));
  EXPECT_THAT(parseSession(formatSession(editor.session()), "auto").shownStep()->caption,
              StartsWith("{objects.0.position} (removed)"));
  EXPECT_THAT(reopened(editor).steps[0].caption, StartsWith("{objects.1.position}"));
  editor.recaptureStep();
  EXPECT_THAT(reopened(editor).steps[0].caption, StartsWith("{objects.0.position}"));
  EXPECT_EQ(sceneOfStep(reopened(editor), 0, false).objects.at(0).name, "sphere");
}

TEST(Editor, RefusesAnEditPastAKeysLimits) {
  Editor editor = editorOf(kThree);
  EXPECT_THAT(messageOf([&] { editor.edit([](Scene& scene) { scene.objects[2].scale.x = 1e13; }); }),
              StartsWith("objects.2.scale: "));
  EXPECT_FALSE(editor.canUndo());
}

TEST(Editor, ShaderEditsBelongToTheirStep) {
  Editor editor =
      editorOf(R"({"pinhole": 2, "shaders": {"a.frag": "base"}, "steps": [{}, {"set": {"shaders.a.frag": "auto"}}]})");
  editor.goTo(0);
  editor.set("shaders.b.vert", "typed");
  EXPECT_TRUE(editor.unsaved()) << "typed text is work";
  const Document saved = reopened(editor);
  EXPECT_EQ(sceneOfStep(saved, 0, false).shaders, (ShaderEdits{{"a.frag", "base"}, {"b.vert", "typed"}}));
  EXPECT_THAT(sceneOfStep(saved, 1, false).shaders, IsEmpty());
  editor.goTo(0);
  EXPECT_EQ(editor.scene().shaders, (ShaderEdits{{"a.frag", "base"}}));
}

TEST(Editor, AStepThatShowsNumbersHasTheSameAspectOnEveryScreen) {
  Editor editor =
      editorOf(R"({"steps": [{"set": {"probe.show": true}}, {"readouts": ["view"]}, {"caption": "Look."}]})");
  EXPECT_EQ(sceneOfStep(editor.session().document, 0, false).camera.aspect, 1.5);
  EXPECT_EQ(sceneOfStep(editor.session().document, 1, false).camera.aspect, 1.5);
  EXPECT_EQ(sceneOfStep(editor.session().document, 2, false).camera.aspect, std::nullopt);
  editor.pin = [](Scene&) {};
  editor.aspectOnScreen = [] { return 0.8; };
  editor.set("probe.show", true);
  editor.captureStep();
  EXPECT_EQ(sceneOfStep(reopened(editor), 3, false).camera.aspect, 0.8);
}

TEST(Files, UnknownKeysAreSavedWhereTheyStood) {
  const char* text = R"({"pinhole": 2, "author": {"name": "A", "years": [[1, 2], {"x": []}]}, "titel": "t", "a..b": 1,
      "camera": {"fovy": 20, "iso": 400}, "objects": [{"spin": 1, "mass": 2.5, "material": {"opacity": 0.5, "ior": 1.3}}],
      "steps": [{"title": "", "caption": "", "notes": ["speak up"], "set": {"fog.density": 1}, "reveal": {"objects.0.glow": true}}]})";
  EXPECT_EQ(nlohmann::json::parse(formatDocument(parseDocument(text, "a.json").document, "a.json")),
            nlohmann::json::parse(text));
}

}  // namespace
}  // namespace pinhole
