#include "shell/android/import_cache.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <random>

#include <fmt/format.h>

#include "app/opening.h"
#include "app/text_file.h"
#include "platform/errors.h"
#include "platform/paths.h"
#include "shell/native/native.h"

namespace pinhole::android {

namespace fs = std::filesystem;

namespace {

// docs/android.md states the first three.
constexpr std::int64_t kMostBytes = 2'000'000'000;
constexpr std::size_t kMostEntries = 2000;
constexpr int kDeepestFolder = 8;
constexpr std::size_t kLongestName = 240;
constexpr std::size_t kBoxDigits = 16;
constexpr const char* kDestination = "/.destination";

/// One part of a path, which is never hidden. A long name loses its start, since its ending tells its kind.
std::string safeName(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; }, '_');
  std::size_t start = name.size() - std::min(name.size(), kLongestName);
  while (start < name.size() && (name[start] & 0xc0) == 0x80) ++start;
  name.erase(0, start);
  return name.empty() || name.starts_with('.') ? "_" + name : name;
}

bool isUseful(const std::string& name) {
  return isModelName(name) || isImageName(name) || isFontName(name) ||
         endsIn(name, {".mtl", ".bin", ".glbin", ".glbuf", ".json"});
}

/// What is to be copied, by its path within the box.
class Plan {
 public:
  Plan(System& system, Progress& progress) : system_(system), progress_(progress) {}

  void add(const Entry& entry, const std::string& parent = {}, int depth = 0) {
    progress_.stopIfCancelled();
    const std::string path = parent + safeName(entry.name);
    if (depth == 0) chosen = path;
    if (++seen_ > kMostEntries) refuse(fmt::format("more than {} files", kMostEntries));
    if (depth > 0 && entry.name.starts_with('.')) return;
    if (entry.folder) {
      if (depth > kDeepestFolder) refuse(fmt::format("folders more than {} deep", kDeepestFolder));
      for (const Entry& child : system_.list(entry.uri)) add(child, path + "/", depth + 1);
    } else if (depth == 0 || isUseful(entry.name)) {
      if (!uris.emplace(path, entry.uri).second) throw InputError(path, 0, "two of the files have this name");
      bytes += std::clamp<std::int64_t>(entry.size, 0, kMostBytes + 1);
      checkSize(bytes);
    }
  }

  void checkSize(std::int64_t total) const {
    if (total > kMostBytes) refuse("more than 2 GB");
  }

  std::map<std::string, std::string> uris;
  std::int64_t bytes = 0;
  std::string chosen;

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    throw InputError(chosen, 0, "this choice has " + what + "; pick one model with its own materials and textures");
  }

  System& system_;
  Progress& progress_;
  std::size_t seen_ = 0;
};

std::vector<std::string> copy(System& system, const Plan& plan, const std::string& box, Progress& progress) {
  std::vector<std::string> files;
  std::int64_t copied = 0;
  for (const auto& [path, uri] : plan.uris) {
    const fs::path file = pathOf(files.emplace_back(fmt::format("{}/{}", box, path)));
    fs::create_directories(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    try {
      system.read(uri, [&](std::string_view piece) {
        copied += std::ssize(piece);
        plan.checkSize(copied);
        progress.reach(static_cast<double>(copied) / static_cast<double>(std::max(plan.bytes, copied + 1)));
        out.write(piece.data(), std::ssize(piece));
      });
    } catch (const InputError&) {
      throw;
    } catch (const std::runtime_error& error) {
      throw InputError(path, 0, fmt::format("could not be read: {}", error.what()));
    }
    out.close();
    if (!out) throw InputError(path, 0, "could not be copied; the device's storage may be full");
  }
  return files;
}

/// The scenes, or else the models, that lie least deep. The other files are there because those may name them.
std::vector<std::string> leading(const std::vector<std::string>& files, bool scenes) {
  std::map<std::pair<std::ptrdiff_t, bool>, std::vector<std::string>> ranked;
  for (const std::string& file : files) {
    const bool scene =
        scenes && isDocumentName(file) && readText(diskStorage(), file).find("\"pinhole\"") != std::string::npos;
    const bool model = isModelName(file) && !endsIn(file, {".txt", ".zip"});
    if (scene || model) ranked[{std::ranges::count(file, '/'), model}].push_back(file);
  }
  return ranked.empty() ? std::vector<std::string>() : ranked.begin()->second;
}

}  // namespace

std::vector<std::string> ImportCache::take(ui::Purpose purpose, const std::vector<std::string>& uris,
                                           Progress& progress) const {
  Plan plan(system_, progress);
  bool folder = false;
  for (const std::string& uri : uris) {
    const Entry entry = system_.describe(uri);
    folder = folder || entry.folder;
    plan.add(entry);
  }
  const std::string box = newBox();
  try {
    std::vector<std::string> files = copy(system_, plan, box, progress);
    if (!folder && files.size() == 1) return files;
    if (auto first = leading(files, purpose == ui::Purpose::open); !first.empty()) return first;
    if (folder) std::erase_if(files, [](const std::string& file) { return !isModelName(file); });
    if (files.empty()) throw InputError(plan.chosen, 0, "this folder holds no model or scene");
    return files;
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove_all(pathOf(box), ignored);
    throw;
  }
}

std::string ImportCache::reserve(const std::string& uri, std::string_view ending) const {
  std::string name = safeName(system_.describe(uri).name);
  if (!lowerCase(name).ends_with(ending)) name += ending;
  const std::string box = newBox();
  diskStorage().write(box + kDestination, uri);
  return box + "/" + name;
}

std::optional<std::string> ImportCache::destinationOf(const std::string& file) const {
  const std::string box = boxOf(file);
  std::error_code ignored;
  if (box.empty() || !fs::exists(pathOf(box + kDestination), ignored)) return std::nullopt;
  return readText(diskStorage(), box + kDestination);
}

void ImportCache::keepOnly(const std::set<std::string>& files) const {
  std::set<std::string> used;
  for (const std::string& file : files) used.insert(boxOf(file));
  std::error_code ignored;
  for (const std::string& name : diskStorage().list(folder_)) {
    const std::string box = folder_ + "/" + name;
    if (!used.contains(box)) fs::remove_all(pathOf(box), ignored);
  }
}

std::string ImportCache::withoutBoxes(std::string text) const {
  for (std::size_t at = 0; (at = text.find(folder_ + "/", at)) != std::string::npos;) {
    text.erase(at, folder_.size() + kBoxDigits + 2);
  }
  return text;
}

std::string ImportCache::newBox() const {
  std::random_device random;
  std::string box = fmt::format("{}/{:08x}{:08x}", folder_, random(), random());
  fs::create_directories(pathOf(box));
  return box;
}

std::string ImportCache::boxOf(const std::string& file) const {
  return file.starts_with(folder_ + "/") ? file.substr(0, folder_.size() + 1 + kBoxDigits) : "";
}

}  // namespace pinhole::android
