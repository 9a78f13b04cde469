#pragma once

#include <string>
#include <string_view>

// Letter case, for names that are compared without it.

namespace pinhole {

/// The text with ASCII letters in lower case.
inline std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace pinhole
