#include "scene/caption_syntax.h"

namespace pinhole {

bool isLetterOrDigit(char c) {
  return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::size_t listMarkerLength(std::string_view line) {
  if (line.starts_with("- ") || line.starts_with("* ")) return 1;
  const std::size_t digits = line.substr(0, 3).find_first_not_of("0123456789");
  return digits > 0 && digits < 3 && line.substr(digits).starts_with(". ") ? digits + 1 : 0;
}

std::string escapedCaption(std::string_view text) {
  const bool hasLink = text.find("](") != std::string_view::npos;
  std::string caption;
  std::size_t markerEnd = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (i == 0 || text[i - 1] == '\n') markerEnd = i + listMarkerLength(text.substr(i));
    const bool mayOpen = c == '_' && (i == 0 || !isLetterOrDigit(text[i - 1]));
    if (c == '\\' || c == '`' || c == '*' || c == '$' || mayOpen || (c == '[' && hasLink) || i + 1 == markerEnd) {
      caption += '\\';
    }
    caption += c;
  }
  return caption;
}

}  // namespace pinhole
