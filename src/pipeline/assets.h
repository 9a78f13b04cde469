#pragma once

#include "geometry/model.h"
#include "geometry/surface.h"

// How the pipeline gets models and images without opening files.

namespace pinhole {

/// What a scene's sources name. A source that is not loaded, or cannot be, gives null.
class Assets {
 public:
  virtual ~Assets() = default;

  virtual std::shared_ptr<const Model> model(const std::string& source, int detail) = 0;
  virtual std::shared_ptr<const Texture> texture(const std::string& source) = 0;
  virtual std::shared_ptr<const Surface> surface(const std::shared_ptr<const Model>& model,
                                                 const SurfaceOptions& options) = 0;
};

}  // namespace pinhole
