#pragma once

#include <set>
#include <utility>

#include "import/import.h"
#include "pipeline/assets.h"
#include "scene/document.h"

namespace pinhole {

struct Source {
  enum class Kind { model, texture, font };

  Kind kind;
  std::string name;

  auto operator<=>(const Source&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// What reading a source gave: the member for its kind, or an error.
struct Asset {
  Source source;
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Surface> surface;  ///< The model's usual one, made while still off the UI thread.
  SurfaceOptions surfaceOptions;
  std::shared_ptr<const Texture> texture;
  std::shared_ptr<const std::string> font;
  std::string error;

  /// The files that it was read from.
  std::vector<std::string> files() const;
};

/// Any thread may call it. Throws only Cancelled.
Asset loadAsset(const Files& files, const Source& source, const MemoryFiles::Contents& packed, Progress& progress);

/// Every file that a document's scenes name.
std::set<Source> sourcesOf(const Document& document);

/// Models and images by source, with the surfaces derived from them.
class AssetStore final : public Assets {
 public:
  /// A blocking store reads what it lacks at once, and throws for what cannot be read. The other kind only notes it.
  AssetStore(const Storage& storage, bool blocking) : storage_(storage), blocking_(blocking) {}

  const Storage& storage() const { return storage_; }

  std::shared_ptr<const Model> model(const std::string& source, int detail) override;
  std::shared_ptr<const Texture> texture(const std::string& source) override;
  std::shared_ptr<const Surface> surface(const std::shared_ptr<const Model>& model,
                                         const SurfaceOptions& options) override;
  std::shared_ptr<const std::string> font(const std::string& source);

  /// The files inside the open document. What came from other ones is forgotten.
  void setPacked(const MemoryFiles::Contents& files);

  /// A failure does not replace what was read well before.
  void adopt(Asset asset);
  const std::map<Source, Asset>& all() const { return assets_; }

  /// What was asked for and is missing, each once.
  std::vector<Source> takeWanted() { return std::exchange(wanted_, {}); }

  /// Forgets the files that are not among these.
  void keepOnly(const std::set<Source>& sources);
  /// Forgets shapes and surfaces that no frame holds, once they add up.
  void trim();

 private:
  struct Derived {
    std::shared_ptr<const Model> model;
    SurfaceOptions options;
    std::shared_ptr<const Surface> surface;
  };

  const Asset& find(const Source& source);

  const Storage& storage_;
  bool blocking_;
  MemoryFiles::Contents packed_;
  std::map<Source, Asset> assets_;
  std::vector<Source> wanted_;
  std::map<std::pair<std::string, int>, std::shared_ptr<const Model>> shapes_;
  std::multimap<const Model*, Derived> surfaces_;
};

}  // namespace pinhole
