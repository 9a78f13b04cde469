#pragma once

#include <map>
#include <string_view>

namespace pinhole {

/// The files built into the binary, by name: `shaders/…`, `assets/…`, `fonts/sans.ttf` and `fonts/mono.ttf`.
const std::map<std::string_view, std::string_view>& embeddedFiles();

}  // namespace pinhole
