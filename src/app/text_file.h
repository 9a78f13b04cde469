#pragma once

#include "import/files.h"

// Reading scenes, lessons and shaders.

namespace pinhole {

/// The file as UTF-8. Throws InputError.
inline std::string readText(const Files& files, const std::string& name) {
  constexpr std::uint64_t kMaxBytes = 1'000'000'000;
  return decodeText(files.read(name, kMaxBytes), name);
}

/// FNV-1a, which unlike std::hash is the same in every build. Autosaves hold it.
inline std::uint64_t fingerprintOf(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace pinhole
