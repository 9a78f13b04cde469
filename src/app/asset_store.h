#pragma once

#include <utility>

#include "app/asset.h"
#include "app/system_fonts.h"

// Models, images and fonts by source, with the surfaces derived from them.

namespace pinhole {

class AssetStore final : public Assets {
 public:
  /// What `surface` throws within `deferring`: with the request, if that alone is too much for a frame.
  struct Deferred {
    std::optional<SurfaceRequest> large;
  };

  /// A store that only notes what it lacks.
  AssetStore() = default;
  /// A store that reads what it lacks at once, and throws for what cannot be read.
  explicit AssetStore(const Files& files);

  std::shared_ptr<const Model> model(const std::string& source, int detail) override;
  std::shared_ptr<const Texture> texture(const std::string& source) override;
  std::shared_ptr<const Surface> surface(const std::shared_ptr<const Model>& model,
                                         const SurfaceOptions& options) override;
  /// The fonts that add to the built-in one: the named one, `fallbackFont`, and the system's for this text.
  std::vector<std::shared_ptr<const std::string>> fonts(const std::string& source, std::string_view text);

  /// Runs an action for which `surface` may do only a frame's worth of work on the meshes of files.
  void deferring(const std::function<void()>& action);
  void adopt(const SurfaceRequest& request, const std::shared_ptr<const Surface>& surface);

  /// The files inside the open document. What came from other ones is forgotten.
  void setPacked(const MemoryFiles::Contents& files);
  /// A failure does not replace what was read well before.
  void adopt(Asset asset);
  const std::map<Source, Asset>& all() const { return assets_; }
  /// Every stored file that was opened for them.
  std::set<std::string> openedFiles() const;
  /// What has been asked for in vain since the last call.
  std::set<Source> takeMissing() { return std::exchange(missing_, {}); }

  /// Forgets the files that are not among these.
  void keepOnly(const std::set<Source>& sources);
  /// Forgets shapes and surfaces that no frame holds, once they add up to that many vertices. Those that were made
  /// while a file was read stay as long as the file does.
  void trim(std::size_t budget = 400'000);

  /// From a shell whose built-in font is cut down to the usual characters.
  std::shared_ptr<const std::string> fallbackFont;
  std::optional<SystemFonts> systemFonts;

 private:
  struct Derived {
    std::shared_ptr<const Model> model;
    SurfaceOptions options;
    std::shared_ptr<const Surface> surface;
  };

  const Asset& find(const Source& source);

  std::function<Asset(const Source&, const MemoryFiles::Contents&)> read_;
  MemoryFiles::Contents packed_;
  std::map<Source, Asset> assets_;
  std::set<Source> missing_;
  std::optional<std::size_t> trianglesLeft_;  ///< Within `deferring`.
  std::map<std::pair<std::string, int>, std::shared_ptr<const Model>> shapes_;
  std::multimap<std::pair<const Model*, std::uint32_t>, Derived> surfaces_;  ///< By model and mesh.
};

}  // namespace pinhole
