#include "ui/model_panels.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/model_cameras.h"
#include "ui/widgets.h"

namespace pinhole::ui {

void modelCamerasSection(const PanelContext& c) {
  const Instance* instance = c.frame().picked();
  if (instance == nullptr || instance->model->cameras.empty() || !section(c, "The model's cameras", true)) return;
  const std::vector<FileCamera>& cameras = instance->model->cameras;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(cameras.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const std::string name = cameras[i].name.empty() ? fmt::format("Camera {}", i + 1) : cameras[i].name;
      if (!item(c, i, fmt::format("{} ({})", name, cameras[i].orthographic ? "orthographic" : "perspective"))) continue;
      const Camera camera = cameraOf(cameras[i], c.frame().scene, *instance, c.frame().bounds);
      c.edit([&](Scene& scene) { scene.camera = camera; });
    }
  }
}

void textureAlphaSwitch(const PanelContext& c, int object) {
  const Instance* instance = c.frame().instanceOf(object);
  const auto ignoresAlpha = [](const FileMaterial& material) { return material.alphaMode == Transparency::none; };
  if (instance == nullptr || instance->model->physicallyBased ||
      std::ranges::none_of(instance->model->materials, ignoresAlpha)) {
    return;
  }
  field(c, fmt::format("objects.{}.material.texture_alpha", object));
}

}  // namespace pinhole::ui
