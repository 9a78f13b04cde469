#include "import/finder.h"

#include <algorithm>
#include <array>

#include "import/text.h"

namespace pinhole {
namespace {

constexpr std::array kUsualFolders{"textures", "texture", "tex", "maps", "images", "materials"};
constexpr std::size_t kLongestPath = 1024;

std::vector<std::string> partsOf(std::string_view path) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    const std::string_view part = path.substr(begin, end - begin);
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
  return parts;
}

std::string parentOf(const std::string& folder) {
  const std::vector<std::string> parts = partsOf(folder);
  if (parts.empty() || parts.back() == ".." || !folder.ends_with(parts.back() + '/')) return folder + "../";
  return folder.substr(0, folder.size() - parts.back().size() - 1);
}

}  // namespace

const FileFinder::Listing& FileFinder::listing(const std::string& folder) {
  const auto [entry, added] = listings_.try_emplace(folder);
  if (added) {
    const bool root = folder.size() <= 1 || folder.ends_with(":/");
    for (const std::string& name : files_.list(root ? folder : folder.substr(0, folder.size() - 1))) {
      entry->second.names.insert(name);
      entry->second.byLowerCase.emplace(lowerCase(name), name);
    }
  }
  return entry->second;
}

std::optional<std::string> FileFinder::follow(std::string path, std::span<const std::string> parts) {
  std::string exact = path;
  for (const std::string& part : parts) {
    if (part == "..") {
      exact = parentOf(exact);
    } else {
      exact.append(part).append("/");
    }
  }
  exact.pop_back();
  // On a web server, a name with a colon could be taken for another server's address.
  const bool hasColon =
      std::ranges::any_of(parts, [](const std::string& part) { return part.find(':') != std::string::npos; });
  if (!hasColon && files_.hasUnlisted(exact)) return exact;

  for (const std::string& part : parts) {
    if (part == "..") {
      path = parentOf(path);
      continue;
    }
    const Listing& here = listing(path);
    const auto similar = here.byLowerCase.find(lowerCase(part));
    if (similar == here.byLowerCase.end()) return std::nullopt;
    path += (here.names.contains(part) ? part : similar->second) + '/';
  }
  path.pop_back();
  return path;
}

std::optional<std::string> FileFinder::findPath(std::string path, const std::vector<std::string>& folders) {
  const bool local = !isNetworkName(path);
  std::ranges::replace(path, '\\', '/');
  const std::vector<std::string> parts = partsOf(path);
  if (parts.empty() || parts.back() == ".." || path.size() > kLongestPath) return std::nullopt;
  const std::span<const std::string> all(parts);

  // Files that travelled with the model come before the files at the place where its author kept them.
  for (std::size_t dropped = 0; dropped < parts.size(); ++dropped) {
    for (const std::string& folder : folders) {
      if (auto found = follow(folder, all.subspan(dropped))) return found;
    }
  }
  for (const std::string& folder : folders) {
    for (const std::string& base : {folder, parentOf(folder)}) {
      for (const char* usual : kUsualFolders) {
        if (auto found = follow(base, std::array<std::string, 2>{usual, parts.back()})) return found;
      }
    }
  }
  if (const auto* archive = dynamic_cast<const SearchableFiles*>(&files_)) return archive->findByName(parts.back());
  if (local && path.starts_with('/')) return follow("/", all);
  if (local && parts.size() > 1 && path.find(":/") == 1) return follow(path.substr(0, 3), all.subspan(1));
  return std::nullopt;
}

std::optional<std::string> FileFinder::find(std::string_view reference, const std::vector<std::string>& folders) {
  // What looks like a comment or like options after the name may be part of it.
  for (const std::size_t end : {reference.size(), reference.find(" #"), reference.find(" -")}) {
    if (end == std::string_view::npos) continue;
    const std::string_view path = reference.substr(0, end);
    if (auto found = findPath(std::string(unquoted(path)), folders)) return found;
  }
  return std::nullopt;
}

}  // namespace pinhole
