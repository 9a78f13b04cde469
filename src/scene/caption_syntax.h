#pragma once

#include <string>
#include <string_view>

// Which characters of a caption are markup, and how plain text is kept from being read as such.

namespace pinhole {

/// What a backslash makes literal.
constexpr std::string_view kEscapable = "\\`*_$[]{}-+.";

/// Any byte beyond ASCII counts as part of a letter.
bool isLetterOrDigit(char c);

/// The length of the `-`, `*` or `12.` that makes a line an item of a list; 0 for any other line.
std::size_t listMarkerLength(std::string_view line);

/// A caption that reads as this text does, with its live values still live. Captions of format 1 are such text.
std::string escapedCaption(std::string_view text);

}  // namespace pinhole
