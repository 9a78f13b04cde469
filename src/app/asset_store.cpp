#include "app/asset_store.h"

#include <algorithm>

#include "geometry/shapes.h"

namespace pinhole {

namespace {
constexpr std::size_t kIdleSurfaceCost = 4'000;  // So that many small ones add up too.
constexpr std::size_t kTrianglesInFrame = 200'000;
}  // namespace

AssetStore::AssetStore(const Files& files)
    : systemFonts(files), read_([&files](const Source& source, const MemoryFiles::Contents& packed) {
        Progress progress;
        return loadAsset(files, source, packed, progress);
      }) {}

const Asset& AssetStore::find(const Source& source) {
  static const Asset kNothing{};
  if (!assets_.contains(source)) {
    if (auto builtin = source.kind == Source::Kind::texture ? builtinTexture(source.name) : nullptr) {
      adopt({.source = source, .texture = std::move(builtin)});
    } else if (read_) {
      adopt(read_(source, packed_));
    } else {
      missing_.insert(source);
      return kNothing;
    }
  }
  const Asset& asset = assets_.at(source);
  if (read_ && !asset.error.empty()) throw std::runtime_error(asset.error);
  return asset;
}

std::shared_ptr<const Model> AssetStore::model(const std::string& source, int detail) {
  if (source.starts_with(kBuiltinPrefix)) {
    if (const auto known = shapes_.find({source, detail}); known != shapes_.end()) return known->second;
    if (auto shape = makeShape(source.substr(kBuiltinPrefix.size()), detail)) {
      return shapes_[{source, detail}] = std::make_shared<const Model>(std::move(*shape));
    }
  }
  return find({Source::Kind::model, source}).model;
}

std::shared_ptr<const Texture> AssetStore::texture(const std::string& source) {
  return find({Source::Kind::texture, source}).texture;
}

std::vector<std::shared_ptr<const std::string>> AssetStore::fonts(const std::string& source, std::string_view text) {
  std::vector fonts{source.empty() ? nullptr : find({Source::Kind::font, source}).font, fallbackFont};
  if (systemFonts) std::ranges::copy(systemFonts->fontsFor(text), std::back_inserter(fonts));
  std::erase(fonts, nullptr);
  return fonts;
}

std::set<std::string> AssetStore::openedFiles() const {
  std::set<std::string> files;
  for (const auto& [source, asset] : assets_) files.insert(asset.opened.begin(), asset.opened.end());
  return files;
}

std::shared_ptr<const Surface> AssetStore::surface(const std::shared_ptr<const Model>& model,
                                                   const SurfaceOptions& options) {
  for (auto [entry, end] = surfaces_.equal_range({model.get(), options.mesh}); entry != end; ++entry) {
    if (entry->second.options == options) return entry->second.surface;
  }
  if (trianglesLeft_ && std::ranges::any_of(assets_, [&](const auto& entry) { return entry.second.model == model; })) {
    const std::size_t triangles = model->meshes[options.mesh].triangleCount();
    if (triangles > kTrianglesInFrame) throw Deferred{.large = SurfaceRequest{model, options}};
    if (triangles > *trianglesLeft_) throw Deferred{};
    *trianglesLeft_ -= triangles;
  }
  auto made = std::make_shared<const Surface>(makeSurface(*model, options));
  adopt({model, options}, made);
  return made;
}

void AssetStore::deferring(const std::function<void()>& action) {
  trianglesLeft_ = kTrianglesInFrame;
  const std::shared_ptr<void> atEnd(nullptr, [this](void*) { trianglesLeft_.reset(); });
  action();
}

void AssetStore::adopt(const SurfaceRequest& request, const std::shared_ptr<const Surface>& surface) {
  surfaces_.emplace(std::pair(request.model.get(), request.options.mesh),
                    Derived{request.model, request.options, surface});
}

void AssetStore::setPacked(const MemoryFiles::Contents& files) {
  if (files == packed_) return;
  packed_ = files;
  std::erase_if(assets_, [](const auto& entry) { return entry.first.name.starts_with(kPackedPrefix); });
}

void AssetStore::adopt(Asset asset) {
  Asset& kept = assets_[asset.source];
  if (!asset.error.empty() && (kept.model || kept.texture || kept.font)) return kept.opened.merge(asset.opened);
  for (const auto& [options, surface] : asset.surfaces) adopt({asset.model, options}, surface);
  kept = std::move(asset);
}

void AssetStore::keepOnly(const std::set<Source>& sources) {
  std::erase_if(assets_,
                [&](const auto& entry) { return isFileSource(entry.first.name) && !sources.contains(entry.first); });
}

void AssetStore::trim(std::size_t budget) {
  const auto idle = [](const auto& entry) { return entry.second.surface.use_count() == 1; };
  std::size_t cost = 0;
  for (const auto& entry : surfaces_)
    cost += idle(entry) ? entry.second.surface->positions.size() + kIdleSurfaceCost : 0;
  if (cost < budget) return;
  std::erase_if(surfaces_, idle);
  std::erase_if(shapes_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

}  // namespace pinhole
