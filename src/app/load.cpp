#include "app/load.h"

namespace pinhole {

Loaded load(const Storage& storage, const LoadRequest& request, Progress& progress) {
  const ReadAsset read = [&](const Source& source, const MemoryFiles::Contents& packed) {
    return loadAsset(storage, source, packed, progress);
  };
  Loaded loaded;
  if (request.open) loaded.opened = openFiles(storage, *request.open, read);
  if (request.pack) loaded.packed = pack(storage, *request.pack, progress);
  if (const auto& wanted = request.surface)
    loaded.surface = std::make_shared<const Surface>(makeSurface(*wanted->model, wanted->options));
  for (const Source& source : request.sources) loaded.assets.push_back(read(source, request.packed));
  return loaded;
}

}  // namespace pinhole
