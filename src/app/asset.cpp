#include "app/asset.h"

#include <fmt/ranges.h>

#include <mutex>

#include "geometry/parallel.h"
#include "geometry/patterns.h"
#include "geometry/shapes.h"
#include "pipeline/frame.h"
#include "platform/errors.h"
#include "ui/theme.h"

namespace pinhole {

namespace {

constexpr std::uint64_t kMaxFontBytes = 200'000'000;

/// Passes reading on, and notes which files are asked for.
class RecordingFiles final : public Files {
 public:
  RecordingFiles(const Files& files, std::set<std::string>& opened) : files_(files), opened_(opened) {}

  std::string read(const std::string& name, std::uint64_t limit) const override {
    return files_.read(noted(name), limit);
  }
  OpenFile open(const std::string& name, std::uint64_t limit) const override { return files_.open(noted(name), limit); }
  std::vector<std::string> list(const std::string& folder) const override { return files_.list(folder); }
  bool hasUnlisted(const std::string& name) const override { return files_.hasUnlisted(name); }

 private:
  const std::string& noted(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    opened_.insert(name);
    return name;
  }

  const Files& files_;
  std::set<std::string>& opened_;
  mutable std::mutex mutex_;
};

void readModel(Asset& asset, const Files& files, const std::string& name, Progress& progress) {
  const auto makeSurfaces = [&](const Model& model) {
    asset.surfaces.resize(model.meshes.size());
    const Scene scene;
    const Object object{.model = asset.source.name};
    eachInParallel(model.meshes.size(), [&](std::size_t mesh) {
      progress.stopIfCancelled();
      const SurfaceOptions options = surfaceOptionsOf(scene, object, model, static_cast<std::uint32_t>(mesh));
      if (asset.surfaces[mesh].second && asset.surfaces[mesh].first == options) return;
      asset.surfaces[mesh] = {options, std::make_shared<const Surface>(makeSurface(model, options))};
    });
  };
  asset.model = std::make_shared<const Model>(loadModel(files, name, progress, [&](const Model& model) {
    if (model.meshes.front().colors.empty()) makeSurfaces(model);  // Vertex colours depend on the materials.
  }));
  makeSurfaces(*asset.model);
}

void readFile(Asset& asset, const Files& files, const std::string& name, Progress& progress) {
  switch (asset.source.kind) {
    case Source::Kind::texture: asset.texture = std::make_shared<const Texture>(loadTexture(files, name)); break;
    case Source::Kind::font: {
      std::string bytes = files.read(name, kMaxFontBytes);
      if (!ui::isFont(bytes)) throw InputError(name, 0, "not a whole TrueType or OpenType font");
      asset.font = std::make_shared<const std::string>(std::move(bytes));
      break;
    }
    case Source::Kind::model: readModel(asset, files, name, progress);
  }
}

}  // namespace

std::shared_ptr<const Texture> builtinTexture(const std::string& source) {
  auto image = source.starts_with(kBuiltinPrefix) ? makePattern(source.substr(kBuiltinPrefix.size())) : std::nullopt;
  return image ? std::make_shared<const Texture>(Texture{"", std::move(*image)}) : nullptr;
}

void checkShapeName(const std::string& source) {
  if (source.starts_with(kBuiltinPrefix) && std::ranges::count(shapeNames(), source.substr(kBuiltinPrefix.size())) > 0)
    return;
  throw InputError(source, 0, fmt::format("no such shape; there are {}", fmt::join(shapeNames(), ", ")));
}

std::optional<std::string> packedName(const std::string& source) {
  return source.starts_with(kPackedPrefix) ? std::optional(source.substr(kPackedPrefix.size())) : std::nullopt;
}

Asset loadAsset(const Files& files, const Source& source, const MemoryFiles::Contents& packed, Progress& progress) {
  Asset asset{source};
  std::set<std::string> opened;
  try {
    if (source.name.starts_with(kBuiltinPrefix)) {
      if (source.kind != Source::Kind::texture) checkShapeName(source.name);
      asset.texture = builtinTexture(source.name);
      if (!asset.texture)
        throw InputError(source.name, 0, fmt::format("no such image; there are {}", fmt::join(patternNames(), ", ")));
    } else if (const auto name = packedName(source.name)) {
      readFile(asset, MemoryFiles(packed), *name, progress);
    } else {
      readFile(asset, RecordingFiles(files, opened), source.name, progress);
    }
  } catch (const InputError& error) {
    asset = {.source = source, .error = error.what()};
  } catch (const std::bad_alloc&) {
    asset = {.source = source, .error = source.name + ": there is not enough memory to open it"};
  }
  asset.opened = std::move(opened);
  return asset;
}

}  // namespace pinhole
