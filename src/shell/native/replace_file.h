#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

// Replacing a file so that a failure, a kill or a power cut leaves either the old one or the new one, whole.

namespace pinhole {

/// A link keeps leading to the file, and the file keeps its permissions.
std::error_code replaceFile(const std::filesystem::path& named, std::string_view bytes);

}  // namespace pinhole
