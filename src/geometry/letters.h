#pragma once

#include <string>
#include <string_view>

namespace pinhole {

/// With A to Z made small.
inline std::string lowerCase(std::string_view text) {
  std::string small(text);
  for (char& c : small) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return small;
}

}  // namespace pinhole
