#pragma once

#include <string>
#include <string_view>

namespace pinhole {

/// The line, from 1, on which valid JSON states a dotted path such as `objects.2.scale`. If it does not, that of the
/// nearest thing that would hold it; else 0.
std::size_t lineOfPath(const std::string& json, std::string_view path);

}  // namespace pinhole
