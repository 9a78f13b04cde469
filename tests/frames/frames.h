#pragma once

#include <algorithm>
#include <cstring>
#include <numbers>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/driver.h"
#include "shell/native/native.h"
#include "speed/lod_cache.h"

// The reference throughout is a renderer that has no clusters and takes the rasterizer for a GPU's, and so draws
// every triangle in the file's order.

namespace pinhole::test {

constexpr int kRows = 80;
constexpr std::size_t kRingTriangles = std::size_t{4} * kRows * kRows;
constexpr glm::ivec2 kSize{160, 120};

/// A lumpy torus as an OBJ file. `gap` leaves rows out, and `copies` lays more of it, in other colours, on the first.
inline std::string ringText(int gap = 0, int copies = 1, int facesToAGroup = 0) {
  std::string text;
  for (int i = 0; i < copies * 2 * kRows * kRows; ++i) {
    const double u = std::numbers::pi * (i % (2 * kRows)) / kRows;
    const int row = i / (2 * kRows);
    const double v = 2 * std::numbers::pi * (row % kRows) / kRows;
    const double tube = 0.4 + 0.06 * std::sin(5 * u) * std::sin(3 * v);
    const double reach = 1 + tube * std::cos(v);
    text += fmt::format("v {:.6f} {:.6f} {:.6f}{}\n", reach * std::cos(u), reach * std::sin(u), tube * std::sin(v),
                        copies == 1   ? ""
                        : row < kRows ? " 1 0 0"
                                      : " 0 1 0");
  }
  int faces = 0;
  for (int copy = 0; copy < copies; ++copy) {
    const auto at = [&](int row, int column) {
      return 1 + (copy * kRows + row % kRows) * 2 * kRows + column % (2 * kRows);
    };
    for (int r = gap; r < kRows; ++r) {
      for (int c = 0; c < 2 * kRows; ++c) {
        for (const auto& [b, d] : {std::pair(at(r, c + 1), at(r + 1, c + 1)), {at(r + 1, c + 1), at(r + 1, c)}}) {
          if (facesToAGroup > 0 && faces++ % facesToAGroup == 0) text += fmt::format("g part{}\n", faces);
          text += fmt::format("f {} {} {}\n", at(r, c), b, d);
        }
      }
    }
  }
  return text;
}

struct Shot {
  Image image;
  Traffic traffic;
};

inline int differingPixels(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.rgba.size(); i += 4) count += std::memcmp(&a.rgba[i], &b.rgba[i], 4) != 0 ? 1 : 0;
  return count;
}

class Frames : public testing::Test {
 protected:
  Frames() {
    plain.gpu().selector.rasterizer.software = false;
    unclustered.gpu().selector.rasterizer.software = true;
    quick.gpu().selector.lods = &lodCache;
    open(ringText());
  }

  void open(const std::string& text) { assets.setPacked({{"ring.obj", std::make_shared<const std::string>(text)}}); }

  Scene sceneWith(const std::string& set) const {
    Scene scene{.shaders = shaders};
    scene.objects = {{.model = "packed:ring.obj"}};
    return patched(scene, parsePatch("antialias=false;camera.eye=2,2.5,3.5;camera.at=0,0,0;" + set));
  }

  Shot shoot(Renderer& renderer, const std::string& set, bool moving = false, bool afresh = true) {
    const ViewList views = makeViews(sceneWith(set), assets, {0, 0, kSize.x, kSize.y}, 0);
    lodCache.finish(views);
    if (afresh) renderer.invalidate();
    renderer.gpu().traffic = {};
    renderer.draw(views, {}, moving);
    renderer.present(views, renderer.overlays(views, {}), target.framebuffer(), kSize, {});
    EXPECT_EQ(gl::takeError(), 0U) << set;
    return {imageOf(target), renderer.gpu().traffic};
  }

  /// Expects the plain picture, and gives the share of its triangles that the quick one was made from.
  double shareSentFor(const std::string& set) {
    const Shot all = shoot(plain, set);
    const Shot some = shoot(quick, set);
    EXPECT_EQ(differingPixels(all.image, some.image), 0)
        << set << "; software " << quick.gpu().selector.rasterizer.software;
    if (quick.gpu().selector.rasterizer.software) {
      EXPECT_EQ(differingPixels(all.image, shoot(unclustered, set).image), 0) << set << "; unclustered";
    }
    return static_cast<double>(some.traffic.triangles) /
           static_cast<double>(std::max<std::size_t>(all.traffic.triangles, 1));
  }

  void missTheBudget() {
    quick.setBudget(0);
    for (int i = 0; i < 3; ++i) shoot(quick, "");
  }

  ShaderEdits shaders;
  gl::SurfacelessContext context;
  AssetStore assets{diskStorage()};
  LodCache lodCache;
  Renderer plain;
  Renderer unclustered;
  Renderer quick;
  gl::Target target{{kSize}};
};

}  // namespace pinhole::test
