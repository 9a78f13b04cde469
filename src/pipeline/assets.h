#pragma once

#include <map>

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

  /// The texture with its mipmap levels tinted, which is made once.
  std::shared_ptr<const Texture> tinted(const std::shared_ptr<const Texture>& texture);

 private:
  std::map<std::weak_ptr<const Texture>, std::shared_ptr<const Texture>, std::owner_less<>> tinted_;
};

}  // namespace pinhole
