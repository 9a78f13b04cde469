#pragma once

#include <atomic>
#include <exception>
#include <functional>

#include "geometry/model.h"
#include "import/files.h"

// Opens models and images, and encodes PNG.

namespace pinhole {

/// Thrown by a loader soon after `Progress::cancel` is set.
struct Cancelled : std::exception {};

/// Shared between a loading thread and whoever waits for it.
struct Progress {
  std::atomic<float> fraction{0};
  std::atomic<bool> cancel{false};

  void stopIfCancelled() const {
    if (cancel) throw Cancelled();
  }
  void reach(double share) {
    stopIfCancelled();
    fraction = static_cast<float>(share);
  }
};

/// Called once a model's mesh is complete, while its materials and textures are still being read. Only formats that
/// keep materials in other files call it.
using OnMeshReady = std::function<void(const Model&)>;

/// Reads a model with its materials and textures. Throws InputError or Cancelled.
Model loadModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady = {});

/// Reads a PNG, JPEG, WebP, TGA or BMP image. Throws InputError.
Texture loadTexture(const Files& files, const std::string& name);

/// A PNG file's bytes; without an alpha channel unless `alpha`.
std::string encodePng(const Image& image, bool alpha);

}  // namespace pinhole
