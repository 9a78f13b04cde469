#pragma once

#include "app/asset_store.h"
#include "import/import.h"
#include "pipeline/frame.h"
#include "scene/checks.h"
#include "shell/native/native.h"

namespace pinhole {

/// Scenes to work out by hand. EYE is 5 from the origin on +z, and a picture of 100×100 shows ±5 in the plane z = 0,
/// ten pixels to a unit. A white light shines along −z on the triangle (−1,−1,0), (1,−1,0), (0,1,0).
class Stage100 : public testing::Test {
 protected:
  static Scene staged(std::string_view set) {
    return sceneWith(set, sceneWith("camera.eye=0,0,5; camera.at=0,0,0; camera.fovy=90; camera.near=1; camera.far=9;"
                                    "objects.0.model=builtin:triangle; lights.0.position=0,0,1; lights.0.color=1,1,1;"
                                    "ambient=0,0,0; background=0,0,0; antialias=false; cull.face=back;"
                                    "objects.0.material.diffuse=1,1,1; objects.0.material.specular=0,0,0"));
  }

  Frame frameOf(const Scene& scene) { return resolve(scene, assets_, {100, 100}, {.windowIsViewport = true}); }
  Frame frameWith(std::string_view set) { return frameOf(staged(set)); }

  /// Gives the text of a model file a source.
  void addModel(const std::string& name, const std::string& text) {
    files_[name] = std::make_shared<const std::string>(text);
    assets_.setPacked(files_);
  }

  /// Gives a square image a source. `texel` has its colour and alpha from 0 to 1.
  void addImage(const std::string& name, int side, const std::function<Vec4(int x, int y)>& texel) {
    Image image{side, side};
    for (int i = 0; i < 4 * side * side; ++i) {
      image.rgba.push_back(static_cast<std::uint8_t>(std::lround(texel(i / 4 % side, i / 4 / side)[i % 4] * 255)));
    }
    addModel(name, encodePng(image, true));
  }

  AssetStore assets_{diskStorage()};
  MemoryFiles::Contents files_;
  Dice dice_;
};

}  // namespace pinhole
