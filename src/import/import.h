#pragma once

#include <atomic>
#include <exception>
#include <functional>

#include "geometry/model.h"
#include "import/files.h"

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

/// Whether the name ends as a model's does, in any letter case.
bool isModelName(std::string_view name);
bool isImageName(std::string_view name);
bool isFontName(std::string_view name);

/// Work on a model whose mesh is complete, while its materials and textures are still being read. It is called only for
/// formats that keep those in other files.
using OnMeshReady = std::function<void(const Model&)>;

/// Reads a model with its materials and textures. Throws InputError or Cancelled.
Model loadModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady = {});

/// Reads a PNG, JPEG, TGA or BMP image. Throws InputError.
Texture loadTexture(const Files& files, const std::string& name);

/// A PNG file's bytes; without an alpha channel unless `alpha`.
std::string encodePng(const Image& image, bool alpha);

}  // namespace pinhole
