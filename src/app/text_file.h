#pragma once

#include "import/files.h"

// Reading scenes, lessons and shaders.

namespace pinhole {

/// The file as UTF-8. Throws InputError.
inline std::string readText(const Files& files, const std::string& name) {
  constexpr std::uint64_t kMaxBytes = 1'000'000'000;
  return decodeText(files.read(name, kMaxBytes), name);
}

}  // namespace pinhole
