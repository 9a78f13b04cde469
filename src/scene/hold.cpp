#include "scene/hold.h"

#include <algorithm>

#include "scene/fields.h"

namespace pinhole {

namespace {

/// Whether `entry` is the quantity's readout, or a list of rows that has its row.
bool includes(std::string_view entry, std::string_view quantity) {
  const std::size_t dot = quantity.find('.');
  if (entry == quantity.substr(0, dot)) return true;
  return entry.starts_with(quantity.substr(0, dot + 1)) &&
         std::ranges::count(split(entry.substr(dot + 1), ","), quantity.substr(dot + 1)) > 0;
}

}  // namespace

std::string_view withoutCount(std::string_view name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && last + 1 < name.size() && name[last] == '_' ? name.substr(0, last) : name;
}

bool Hold::coversQuantity(std::string_view name) const {
  if (name.find('.') == std::string_view::npos) return false;
  const auto isNamed = [&](std::string_view entry) { return includes(entry, name); };
  if (numbers || name == asked || std::ranges::any_of(names, isNamed)) return true;
  const auto isGiven = [&](std::string_view entry) { return includes(withoutCount(entry), withoutCount(name)); };
  return !asked.empty() && std::ranges::none_of(givens, isGiven);
}

bool Hold::coversKey(std::string_view key) const {
  if (key == asked || std::ranges::count(names, key) > 0) return true;
  if (asked.empty() || std::ranges::count(givens, key) > 0 || key.starts_with("view.")) return false;
  const Field* field = findField(key);
  return field != nullptr && field->derived;
}

}  // namespace pinhole
