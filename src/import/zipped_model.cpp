// Finds the model in a zip file.

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "import/finder.h"
#include "import/formats.h"
#include "import/text.h"
#include "import/zip.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

std::string stemOf(const std::string& name) {
  return name.substr(0, name.rfind('.'));
}

/// A zip's files, with each zip among them as a folder. All together they keep to the limits of one.
class NestedZips final : public SearchableFiles {
 public:
  NestedZips(std::string bytes, const std::string& name) { add(std::move(bytes), name, 0); }

  const std::map<std::string, const ZipFiles*>& all() const { return owners_; }
  /// Why the first inner zip that could not be opened could not; null if all could.
  std::exception_ptr innerFailure() const { return innerFailure_; }

  std::string read(const std::string& name, std::uint64_t limit) const override {
    const auto owner = owners_.find(name);
    if (owner == owners_.end()) throw InputError(name, 0, kMissing);
    return owner->second->read(name, limit);
  }

  std::vector<std::string> list(const std::string& folder) const override { return childrenOf(owners_, folder); }

  /// Sites that repack a model's textures turn .jpg into .jpeg, .tga into .png, and blanks into underscores.
  std::optional<std::string> findByName(const std::string& name) const override {
    const std::string loose = looseName(name);
    auto found = byLooseName_.find(loose);
    if (found == byLooseName_.end() && !endsIn(name, {".mtl", ".bin"}))
      found = byLooseName_.find(stemOf(loose) + kAnyImage);
    return found == byLooseName_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  static constexpr const char* kAnyImage = "/image";

  static std::string looseName(const std::string& name) {
    std::string loose = lowerCase(lastPart(name));
    std::ranges::replace(loose, ' ', '_');
    return loose;
  }

  void add(std::string bytes, const std::string& name, int depth) {
    constexpr int kDeepest = 2;
    const ZipFiles& zip = zips_.emplace_back(std::move(bytes), name);
    if ((unpacked_ += zip.unpackedSize()) > kMaxUnpackedBytes) {
      throw ParseError(0, fmt::format("unpacked, it is larger than the limit of {} MB", kMaxUnpackedBytes / 1'000'000));
    }
    for (const std::string& file : zip.names()) {
      if (++fileCount_ > kMaxZipEntries)
        throw ParseError(0, fmt::format("it holds more than {} files", kMaxZipEntries));
      if (endsIn(file, {".zip"})) {
        if (depth < kDeepest) addInner(zip, file, depth + 1);
        continue;
      }
      owners_.emplace(file, &zip);
      byLooseName_.emplace(looseName(file), file);
      if (isImageName(file)) byLooseName_.emplace(stemOf(looseName(file)) + kAnyImage, file);
    }
  }

  void addInner(const ZipFiles& outer, const std::string& file, int depth) {
    try {
      add(outer.read(file, kMaxUnpackedBytes), file, depth);
    } catch (const InputError&) {
      if (!innerFailure_) innerFailure_ = std::current_exception();
    }
  }

  std::list<ZipFiles> zips_;
  std::map<std::string, const ZipFiles*> owners_;
  std::map<std::string, std::string> byLooseName_;
  std::uint64_t unpacked_ = 0;
  std::uint64_t fileCount_ = 0;
  std::exception_ptr innerFailure_;
};

/// Higher for the formats that say more about a model; 0 for a file that is none. A .txt is more likely a licence.
int rankOf(const std::string& name) {
  if (endsIn(name, {".glb", ".gltf"})) return 6;
  if (endsIn(name, {".obj", ".obj.txt"})) return 5;
  if (endsIn(name, {".ply"})) return 4;
  if (endsIn(name, {".stl"})) return 3;
  if (endsIn(name, {".off"})) return 2;
  return endsIn(name, {".d", ".d.txt"}) ? 1 : 0;
}

}  // namespace

Model readZippedModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  const NestedZips zip(files.read(name, kMaxUnpackedBytes), name);
  std::string best;
  std::pair<int, std::uint64_t> bestMerit;
  std::set<std::string> stems;  // A model in several formats counts once.
  for (const auto& [file, owner] : zip.all()) {
    const std::pair merit(rankOf(file), owner->sizeOf(file));
    if (merit.first == 0) continue;
    stems.insert(stemOf(lastPart(file)));
    if (merit <= bestMerit) continue;
    best = file;
    bestMerit = merit;
  }
  if (best.empty()) {
    if (zip.innerFailure()) std::rethrow_exception(zip.innerFailure());
    for (const auto& file : zip.all()) {
      if (const auto refusal = refusalOf(file.first)) throw InputError(file.first, 0, *refusal);
    }
    throw ParseError(0, "it holds no glTF, OBJ, PLY, STL or OFF model");
  }
  Model model = readModel(zip, best, progress, onMeshReady);
  model.files.clear();  // They are all within the zip.
  if (stems.size() > 1) {
    model.notices.push_back(fmt::format("The zip file holds {} models, and {} is shown. Unpack it to open another.",
                                        stems.size(), cited(lastPart(best))));
  }
  return model;
}

}  // namespace pinhole
