#pragma once

#include <cstdlib>

#include "app/figure.h"
#include "gl/context.h"
#include "pipeline/stage.h"
#include "pipeline/trace.h"

namespace pinhole {

/// One colour step of an 8-bit picture, and a little for the GPU's floats.
constexpr double kStep = 1.1 / 255;
constexpr Vec3 kBlack{0};
constexpr Vec3 kWhite{1};
constexpr Vec3 kRed{1, 0, 0};
constexpr Vec3 kGreen{0, 1, 0};

inline const std::string kBareObserver =
    "view.layout=observer; shading.mode=unlit; objects.0.material.diffuse=1,0,0; show.axes=false; show.grid=false;"
    "show.camera=false; show.frustum=false; show.lights=false; show.image_plane=false; cull.frustum=false;";

/// A picture, with y up.
struct Shot {
  Image image;

  Vec3 at(int x, int y) const { return Vec3(image.pixel(x, y)[0], image.pixel(x, y)[1], image.pixel(x, y)[2]) / 255.0; }

  std::vector<glm::ivec2> where(const std::function<bool(int x, int y)>& test) const {
    std::vector<glm::ivec2> found;
    for (int i = 0; i < image.width * image.height; ++i) {
      if (test(i % image.width, i / image.width)) found.emplace_back(i % image.width, i / image.width);
    }
    return found;
  }

  int count(const Vec3& color) const {
    return static_cast<int>(where([&](int x, int y) { return glm::distance(at(x, y), color) < 2 * kStep; }).size());
  }

  int differencesFrom(const Shot& other) const {
    return static_cast<int>(where([&](int x, int y) { return at(x, y) != other.at(x, y); }).size());
  }
};

/// Draws the scenes of Stage100 with the real shaders.
class Pictures : public Stage100 {
 protected:
  /// Object 0 as a square that fills the picture, with s to the right and t up.
  const std::string wall_ = "objects.0.model=builtin:plane; objects.0.rotation=90,0,0; objects.0.scale=5,5,5;";

  void SetUp() override {
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 0);  // Mesa otherwise gives 3.2, and hides what 3.0 lacks.
    const bool core = std::getenv("PINHOLE_TEST_CORE") != nullptr;
    context_.emplace(core);
    ASSERT_EQ(gl::isEs(), !core);
    figure_.emplace(assets_, Document{}, FigureOptions{.size = {100, 100}});
  }

  void TearDown() override {
    figure_.reset();
    if (context_) {
      EXPECT_EQ(gl::takeError(), 0U);
    }
  }

  Shot shotOf(const Scene& scene) { return {figure_->draw(scene)}; }
  Shot draw(const std::string& set) { return shotOf(staged(set)); }

  /// The frame of the last picture, with window coordinates in that picture's own pixels.
  Frame drawnFrame() const {
    Frame frame = *figure_->views().frame;
    frame.windowSize = frame.resolution;
    return frame;
  }
  PixelTrace probe(glm::ivec2 pixel) const { return tracePixel(drawnFrame(), pixel); }

  std::optional<gl::SurfacelessContext> context_;
  std::optional<Figure> figure_;
};

}  // namespace pinhole
