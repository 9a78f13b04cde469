#pragma once

#include "app/opening.h"
#include "app/packing.h"

// All reading of models and images, as one function from plain data to plain data, so that a shell can run it wherever
// its platform allows: on a thread, or in a browser's worker.

namespace pinhole {

struct LoadRequest {
  std::optional<OpenRequest> open;
  std::optional<PackRequest> pack;
  std::optional<SurfaceRequest> surface;
  std::vector<Source> sources;
  MemoryFiles::Contents packed;  ///< The open document's own files, which `sources` may name.
};

/// The member for each part of the request.
struct Loaded {
  Opened opened;
  Packed packed;
  std::shared_ptr<const Surface> surface;
  std::vector<Asset> assets;
};

/// Throws Cancelled, or a runtime_error that names the file.
Loaded load(const Storage& storage, const LoadRequest& request, Progress& progress);

}  // namespace pinhole
