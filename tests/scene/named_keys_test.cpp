// The keys that give an edited shader its uniforms, images and bindings.

#include "scene/named_keys.h"

#include "scene/checks.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

TEST(NamedKeys, AUniformTakesOneToFourNumbers) {
  const Scene scene = sceneWith("uniforms.glow=1/4; uniforms.light.tint=1,0.5,0; uniforms.k[1]=1 2 3 4");
  EXPECT_EQ(scene.shaderInputs.uniforms.at("glow"), Vec4(0.25, 0, 0, 0));
  EXPECT_EQ(scene.shaderInputs.uniforms.at("light.tint"), Vec4(1, 0.5, 0, 0));
  EXPECT_EQ(scene.shaderInputs.uniforms.at("k[1]"), Vec4(1, 2, 3, 4));
  EXPECT_THROW(sceneWith("uniforms.glow=1,2,3,4,5"), BadValue);
  EXPECT_THROW(sceneWith("uniforms.glow=bright"), BadValue);
  EXPECT_EQ(sceneWith("uniforms.glow=1; samplers.a=builtin:grid; uniforms.glow=auto; samplers.a=auto"), Scene());
}

TEST(NamedKeys, AreReadNestedOrDottedAndSurviveSaving) {
  const Document document = parseDocument(R"({"pinhole": 2, "uniforms": {"on": true, "light": {"tint": [1, 0, 1]}},
      "samplers.noise": "builtin:grid", "bindings": {"M": "world"},
      "steps": [{"set": {"uniforms.on": null, "uniforms.glow": 2}}]})",
                                          "a.json")
                                .document;
  const ShaderInputs expected{
      {{"on", {1, 0, 0, 0}}, {"light.tint", {1, 0, 1, 0}}}, {{"noise", "builtin:grid"}}, {{"M", "world"}}};
  EXPECT_EQ(document.base.shaderInputs, expected);
  const Document again = parseDocument(formatDocument(document, "a.json"), "a.json").document;
  EXPECT_EQ(again.base.shaderInputs, expected);
  const auto uniforms = sceneOfStep(again, 0, false).shaderInputs.uniforms;
  EXPECT_FALSE(uniforms.contains("on"));
  EXPECT_EQ(uniforms.at("glow").x, 2);
}

TEST(NamedKeys, TweenAndDiffer) {
  const Scene from = sceneWith("uniforms.glow=1,2; bindings.M=view");
  const Scene to = sceneWith("uniforms.glow=3,6");
  EXPECT_EQ(tween(from, to, 0.25).shaderInputs.uniforms.at("glow"), Vec4(1.5, 3, 0, 0));
  EXPECT_EQ(patched(from, difference(from, to)), to);
}

}  // namespace
}  // namespace pinhole
