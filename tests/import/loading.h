#pragma once

#include "import/import.h"
#include "platform/errors.h"

// Loads models from files that a test makes in memory.

namespace pinhole {

using Texts = std::map<std::string, std::string>;

inline MemoryFiles filesOf(const Texts& texts) {
  MemoryFiles::Contents contents;
  for (const auto& [name, text] : texts) contents[name] = std::make_shared<std::string>(text);
  return MemoryFiles(contents);
}

inline Model load(const Files& files, const std::string& name) {
  Progress progress;
  return loadModel(files, name, progress);
}

inline Model load(const std::string& name, const std::string& text, Texts others = {}) {
  others[name] = text;
  return load(filesOf(others), name);
}

template <typename... Arguments>
std::string errorOf(const Arguments&... arguments) {
  try {
    load(arguments...);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string pngOf(const std::vector<std::uint8_t>& rgba) {
  return encodePng({static_cast<int>(rgba.size() / 4), 1, rgba}, true);
}

}  // namespace pinhole
