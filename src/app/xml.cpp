#include "app/xml.h"

#include <algorithm>

#include <fmt/format.h>

#include "import/import.h"
#include "platform/base64.h"

namespace pinhole {

namespace {

/// The length of the character that the text begins with; 0 if XML allows no such character.
std::size_t characterLengthOf(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' || lead == '\n' || lead == '\t' || lead == '\r' ? 1 : 0;
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  const std::string_view character = text.substr(0, length);
  const auto continues = [](char c) { return (c & 0xc0) == 0x80; };
  if (character.size() < length || !std::ranges::all_of(character.substr(1), continues)) return 0;
  const auto within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  const bool allowed = within("\xc2\x80", "\u07ff") || within("\u0800", "\ud7ff") || within("\ue000", "\ufffd") ||
                       within("\U00010000", "\U0010ffff");
  return allowed ? length : 0;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = characterLengthOf(text);
    if (length == 0) {
      result += "\ufffd";
    } else if (std::string_view("&<>\"'").find(text.front()) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(text.front()));
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string hexOf(const Vec3& color) {
  const glm::ivec3 bytes(glm::round(glm::clamp(color, 0.0, 1.0) * 255.0));
  return fmt::format("#{:02x}{:02x}{:02x}", bytes.x, bytes.y, bytes.z);
}

std::string dataAddressOf(const Image& image, bool alpha) {
  return "data:image/png;base64," + toBase64(encodePng(image, alpha));
}

}  // namespace pinhole
