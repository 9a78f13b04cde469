#include "scene/hold.h"

#include <algorithm>

#include "scene/value.h"

namespace pinhole {

bool Hold::coversQuantity(std::string_view name) const {
  const std::size_t dot = name.find('.');
  const auto covers = [&](std::string_view held) {
    if (held == name.substr(0, dot)) return true;
    return held.starts_with(name.substr(0, dot + 1)) &&
           std::ranges::count(split(held.substr(dot + 1), ","), name.substr(dot + 1)) > 0;
  };
  return dot != std::string_view::npos && (numbers || std::ranges::any_of(names, covers));
}

bool Hold::coversKey(std::string_view key) const {
  return std::ranges::count(names, key) > 0;
}

}  // namespace pinhole
