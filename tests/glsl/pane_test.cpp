// The shader pane in the running application.

#include <gmock/gmock.h>

#include "app/driver.h"

namespace pinhole::test {
namespace {

using testing::StartsWith;

TEST(ShaderPane, AValueIsChosenAndShownAsAPictureAndAnArrow) {
  for (const glm::ivec2 size : {glm::ivec2(1400, 1000), {400, 860}}) {
    Driver d({"builtin:sphere"}, "view.shader=1; view.layout=camera; probe.show=true", size);
    if (size.x < size.y) {
      d.screen.touch = true;
      d.app->setScreen(d.screen);
      d.settle();
      d.click("variable");
      d.click("vNormal, line 4");
    } else {
      d.click("pixel.vNormal@4");
    }
    d.send({{EventType::pointerMove}});
    d.click("As a picture");
    EXPECT_EQ(d.scene().show.variable, "pixel.vNormal@4");
    EXPECT_EQ(d.scene().show.variableRange, Vec2(-1, 1));
    d.click("As an arrow");
    const Overlay overlay = overlayOf(d.view(0), {}, d.app->ui().context(d.app->views()).measured);
    EXPECT_EQ(std::ranges::count(overlay.top.labels, "pixel.vNormal@4", &Label::quantity), 1);
  }
}

TEST(ShaderPane, UniformsAreSetAndBoundInTheTable) {
  const Folder folder;
  Driver d({"builtin:sphere"}, "view.shader=1; view.layout=camera");
  d.editor().set(
      "shaders.phong.frag",
      "uniform float glow; uniform sampler2D noise; out vec4 c; void main() { c = glow * texture(noise, vec2(0)); }");
  d.send({{EventType::pointerMove}});
  d.click("Inputs");
  d.enter("uniforms.glow", "1/4");
  EXPECT_EQ(d.scene().shaderInputs.uniforms.at("glow").x, 0.25);
  d.click("samplers.noise");
  d.click("An image file…");
  d.app->choose(ui::Purpose::texture, {PINHOLE_SOURCE_DIR "/docs/pinhole.png"});
  d.press(Key::escape);
  EXPECT_THAT(d.scene().shaderInputs.samplers.at("noise"), testing::EndsWith("pinhole.png"));
  EXPECT_EQ(d.scene().objects[0].material.texture, "auto");
  d.click("bindings.glow");
  d.click("the clock, in seconds");
  d.click("animation.playing");
  EXPECT_TRUE(d.scene().animation.playing);
}

TEST(ShaderPane, AnEndlessLoopLeavesTheWindowWorking) {
  Driver d({"builtin:sphere"}, "view.shader=1; view.layout=camera");
  const Image before = d.picture();
  d.editor().set("shaders.phong.frag", "out vec4 c;\nvoid main() { c = vec4(0); for (;;) c = sin(c); }");
  d.send({{EventType::pointerMove}});
  EXPECT_THAT(d.workspace().status.shaderError, StartsWith("phong.frag:2: this loop did not end"));
  const glm::ivec2 middle(d.view(0).rect.corner() + d.view(0).rect.size() / 2.0);
  EXPECT_EQ(d.picture().pixel(middle.x, before.height - middle.y)[0],
            before.pixel(middle.x, before.height - middle.y)[0]);
  d.click("Restore the original");
  EXPECT_EQ(d.workspace().status.shaderError, "");
}

}  // namespace
}  // namespace pinhole::test
