#pragma once

#include <functional>
#include <map>
#include <set>

#include "app/glyph_font.h"
#include "platform/storage.h"

// The system's fonts for Korean, Chinese and Japanese, read only once such characters appear.

namespace pinhole {

/// Where Linux, Windows, macOS and Android keep their fonts.
std::vector<std::string> systemFontFolders();

class SystemFonts {
 public:
  using Font = std::shared_ptr<const std::string>;
  /// Draws these characters, or gives nothing if the shell's fonts are files.
  using DrawGlyphs = std::function<std::vector<GlyphImage>(std::string_view characters)>;

  explicit SystemFonts(const Files& files, DrawGlyphs draw = {}, std::vector<std::string> folders = systemFontFolders())
      : files_(&files), draw_(std::move(draw)), folders_(std::move(folders)) {}

  /// The same pointers for the same text. None where the system has no such font.
  std::vector<Font> fontsFor(std::string_view text);

 private:
  void listFolder(const std::string& folder, int depth);
  /// The first of these files that can be read as a font; null if none can.
  Font firstOf(std::string_view names);

  const Files* files_;
  DrawGlyphs draw_;
  std::vector<std::string> folders_;          ///< Those that have yet to be listed.
  std::map<std::string, std::string> paths_;  ///< By the file's name in lower case.
  std::map<std::string, Font> read_;
  std::set<std::string, std::less<>> asked_;
  std::vector<GlyphImage> glyphs_;
  Font drawn_;
};

}  // namespace pinhole
