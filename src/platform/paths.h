#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pinhole {

// File names are UTF-8 with `/` everywhere in Pinhole. These two are the only way to and from the system's form.

inline std::filesystem::path pathOf(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

inline std::string nameOf(const std::filesystem::path& path) {
  const std::u8string name = path.generic_u8string();
  return {name.begin(), name.end()};
}

/// A file's folder with the slash at its end; empty for a bare name.
inline std::string folderPart(const std::string& name) {
  return name.substr(0, name.rfind('/') + 1);
}

/// A file's name without its folders.
inline std::string lastPart(const std::string& name) {
  return name.substr(name.rfind('/') + 1);
}

/// Whether the name is a URL or starts as a Windows share's does, with two slashes of either kind.
inline bool isNetworkName(std::string_view name) {
  const std::size_t scheme = name.find("://");
  return (name.size() >= 2 && name.find_first_not_of("/\\") >= 2) || name.starts_with("\\??\\") ||
         name.starts_with("/?\?/") || (scheme != std::string_view::npos && scheme > 1);
}

}  // namespace pinhole
