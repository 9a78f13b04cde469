#include "app/asset_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "geometry/shapes.h"
#include "pipeline/frame.h"
#include "platform/errors.h"
#include "ui/theme.h"

namespace pinhole {

namespace {

constexpr std::uint64_t kMaxFontBytes = 200'000'000;
constexpr std::size_t kIdleVertexBudget = 400'000;
constexpr std::size_t kIdleSurfaceCost = 4'000;  // So that many small ones add up too.

void readBuiltin(Asset& asset) {
  const std::string& name = asset.source.name;
  if (asset.source.kind != Source::Kind::texture) {
    throw InputError(name, 0, fmt::format("no such shape; there are {}", fmt::join(shapeNames(), ", ")));
  }
  if (name != "builtin:checker" && name != "builtin:grid")
    throw InputError(name, 0, "no such image; there are checker, grid");
  asset.texture =
      std::make_shared<const Texture>(Texture{"", name == "builtin:grid" ? labelledGridImage() : checkerImage()});
}

void readModel(Asset& asset, const Files& files, const std::string& name, Progress& progress) {
  const auto makeItsSurface = [&](const Model& model) {
    asset.surfaceOptions = surfaceOptionsOf({}, {.model = asset.source.name}, model);
    asset.surface = std::make_shared<const Surface>(makeSurface(model, asset.surfaceOptions));
  };
  asset.model = std::make_shared<const Model>(loadModel(files, name, progress, [&](const Model& model) {
    if (model.meshes.front().colors.empty())
      makeItsSurface(model);  // Only vertex colours make it depend on the materials.
  }));
  if (!asset.surface) makeItsSurface(*asset.model);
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

std::vector<std::string> Asset::files() const {
  if (!isFileSource(source.name) || source.name.starts_with(kPackedPrefix)) return {};
  return model ? model->files : std::vector{source.name};
}

Asset loadAsset(const Files& files, const Source& source, const MemoryFiles::Contents& packed, Progress& progress) {
  Asset asset{source};
  try {
    if (source.name.starts_with(kBuiltinPrefix)) {
      readBuiltin(asset);
    } else if (source.name.starts_with(kPackedPrefix)) {
      readFile(asset, MemoryFiles(packed), source.name.substr(kPackedPrefix.size()), progress);
    } else {
      readFile(asset, files, source.name, progress);
    }
  } catch (const InputError& error) {
    asset = {.source = source, .error = error.what()};
  } catch (const std::bad_alloc&) {
    asset = {.source = source, .error = source.name + ": there is not enough memory to open it"};
  }
  return asset;
}

std::set<Source> sourcesOf(const Document& document) {
  std::set<Source> sources;
  const auto add = [&](Source::Kind kind, const std::string& name) {
    if (isFileSource(name)) sources.insert({kind, name});
  };
  add(Source::Kind::font, document.font);
  for (const Object& object : document.base.objects) {
    add(Source::Kind::model, object.model);
    add(Source::Kind::texture, object.material.texture);
  }
  std::vector<std::string> variants;
  for (const Variant& variant : document.base.compare.variants) variants.push_back(variant.set);
  const auto addFrom = [&](const Patch& patch) {
    for (const auto& [key, value] : patch) {
      if (key.starts_with("compare.variants.") && key.ends_with(".set"))
        variants.push_back(std::get<std::string>(value));
      if (fieldOf(key).type != FieldType::source) continue;
      add(key.ends_with("model") ? Source::Kind::model : Source::Kind::texture, std::get<std::string>(value));
    }
  };
  for (const Step& step : document.steps) {
    addFrom(step.set);
    addFrom(step.reveal);
  }
  for (const std::string& set : std::exchange(variants, {})) {
    try {
      addFrom(parsePatch(set));
    } catch (const BadValue&) {
      continue;  // It names nothing, and is reported when it is shown.
    }
  }
  return sources;
}

const Asset& AssetStore::find(const Source& source) {
  const auto [entry, fresh] = assets_.try_emplace(source, Asset{source});
  const bool atOnce = blocking_ || (source.kind == Source::Kind::texture && source.name.starts_with(kBuiltinPrefix));
  if (fresh && atOnce) {
    Progress progress;
    adopt(loadAsset(storage_, source, packed_, progress));
  }
  if (fresh && !blocking_ && (!atOnce || !entry->second.error.empty())) wanted_.push_back(source);
  if (blocking_ && !entry->second.error.empty()) throw std::runtime_error(entry->second.error);
  return entry->second;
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

std::shared_ptr<const std::string> AssetStore::font(const std::string& source) {
  return source.empty() ? nullptr : find({Source::Kind::font, source}).font;
}

std::shared_ptr<const Surface> AssetStore::surface(const std::shared_ptr<const Model>& model,
                                                   const SurfaceOptions& options) {
  for (auto [entry, end] = surfaces_.equal_range(model.get()); entry != end; ++entry) {
    if (entry->second.options == options) return entry->second.surface;
  }
  const Derived made{model, options, std::make_shared<const Surface>(makeSurface(*model, options))};
  return surfaces_.emplace(model.get(), made)->second.surface;
}

void AssetStore::setPacked(const MemoryFiles::Contents& files) {
  if (files == packed_) return;
  packed_ = files;
  std::erase_if(assets_, [](const auto& entry) { return entry.first.name.starts_with(kPackedPrefix); });
}

void AssetStore::adopt(Asset asset) {
  Asset& kept = assets_[asset.source];
  if (!asset.error.empty() && (kept.model || kept.texture || kept.font)) return;
  if (asset.surface) surfaces_.emplace(asset.model.get(), Derived{asset.model, asset.surfaceOptions, asset.surface});
  kept = std::move(asset);
}

void AssetStore::keepOnly(const std::set<Source>& sources) {
  std::erase_if(assets_,
                [&](const auto& entry) { return isFileSource(entry.first.name) && !sources.contains(entry.first); });
}

void AssetStore::trim() {
  const auto idle = [](const auto& entry) { return entry.second.surface.use_count() == 1; };
  std::size_t cost = 0;
  for (const auto& entry : surfaces_)
    cost += idle(entry) ? entry.second.surface->positions.size() + kIdleSurfaceCost : 0;
  if (cost < kIdleVertexBudget) return;
  std::erase_if(surfaces_, idle);
  std::erase_if(shapes_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

}  // namespace pinhole
