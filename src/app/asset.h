#pragma once

#include "import/import.h"
#include "pipeline/assets.h"
#include "scene/document.h"

// Reading one model, image or font.

namespace pinhole {

/// What reading a source gave: the member for its kind, or an error.
struct Asset {
  Source source;
  std::shared_ptr<const Model> model;
  /// The usual one of each of the model's meshes, made while still off the UI thread.
  std::vector<std::pair<SurfaceOptions, std::shared_ptr<const Surface>>> surfaces;
  std::shared_ptr<const Texture> texture;
  std::shared_ptr<const std::string> font;
  std::string error;
  std::set<std::string> opened;  ///< Every stored file that was asked for, whether or not it was of use.
};

struct SurfaceRequest {
  std::shared_ptr<const Model> model;
  SurfaceOptions options;
};

/// Any thread may call it. Throws only Cancelled.
Asset loadAsset(const Files& files, const Source& source, const MemoryFiles::Contents& packed, Progress& progress);

/// Null for a source that is no built-in image.
std::shared_ptr<const Texture> builtinTexture(const std::string& source);

/// Throws InputError unless the source names a built-in shape.
void checkShapeName(const std::string& source);

/// A source's name within a document's own files; nothing if it is not one of them.
std::optional<std::string> packedName(const std::string& source);

}  // namespace pinhole
