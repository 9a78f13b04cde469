#include "app/system_fonts.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "overlay/markup.h"
#include "platform/errors.h"
#include "scene/value.h"
#include "ui/theme.h"

namespace pinhole {

namespace {

constexpr int kDeepestFolder = 4;
constexpr std::uint64_t kLargestFont = 128 << 20;

// File names in lower case, the best first.
constexpr std::string_view kForAll =
    "notosanscjk-regular.ttc, notosanscjkjp-regular.otf, notosanscjkkr-regular.otf, notosanscjksc-regular.otf,"
    "sourcehansans-regular.ttc, wqy-microhei.ttc, wqy-zenhei.ttc";
constexpr std::string_view kKorean =
    "malgun.ttf, applesdgothicneo.ttc, notosanskr-regular.otf, notosanskr-regular.ttf, nanumgothic.ttf, undotum.ttf,"
    "gulim.ttc, arial unicode.ttf";
constexpr std::string_view kJapanese =
    "yugothm.ttc, meiryo.ttc, msgothic.ttc, notosansjp-regular.otf, notosansjp-regular.ttf, ipagp.ttf, ipaexg.ttf,"
    "takaopgothic.ttf, vl-pgothic-regular.ttf, arial unicode.ttf";
constexpr std::string_view kChinese =
    "msyh.ttc, simsun.ttc, msjh.ttc, hiragino sans gb.ttc, notosanssc-regular.otf, notosanssc-regular.ttf,"
    "droidsansfallbackfull.ttf, droidsansfallback.ttf, uming.ttc, arial unicode.ttf";

bool isHangul(std::string_view c) {
  return (c >= "\u1100" && c < "\u1200") || (c >= "\u3130" && c < "\u3190") || (c >= "\uac00" && c <= "\ud7a3");
}

bool isKana(std::string_view c) {
  return c >= "\u3040" && c < "\u3100";
}

bool isEastAsian(std::string_view c) {
  return isHangul(c) || (c >= "\u2e80" && c < "\ua000") || (c >= "\uf900" && c <= "\uffef");
}

}  // namespace

std::vector<std::string> systemFontFolders() {
  std::vector<std::string> folders;
  const auto add = [&](const char* variable, const char* within) {
    if (const char* root = std::getenv(variable)) folders.push_back(std::string(root) + within);
  };
  add("XDG_DATA_HOME", "/fonts");
  add("HOME", "/.local/share/fonts");
  add("HOME", "/.fonts");
  add("HOME", "/Library/Fonts");
  add("WINDIR", "/Fonts");
  folders.insert(folders.end(), {"/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts",
                                 "/System/Library/Fonts", "/Library/Fonts", "/system/fonts"});
  return folders;
}

void SystemFonts::listFolder(const std::string& folder, int depth) {
  for (const std::string& name : files_->list(folder)) {
    const std::string path = std::string(folder).append("/").append(name);
    paths_.emplace(lowerCase(name), path);
    if (depth < kDeepestFolder && name.find('.') == std::string::npos) listFolder(path, depth + 1);
  }
}

SystemFonts::Font SystemFonts::firstOf(std::string_view names) {
  for (const std::string& folder : std::exchange(folders_, {})) listFolder(folder, 1);
  for (const std::string_view name : split(names, ",")) {
    const auto path = paths_.find(std::string(name));
    if (path == paths_.end()) continue;
    const auto [entry, unread] = read_.try_emplace(path->second);
    try {
      std::string bytes = unread ? files_->read(path->second, kLargestFont) : "";
      if (ui::isFont(bytes)) entry->second = std::make_shared<const std::string>(std::move(bytes));
    } catch (const InputError&) {
      continue;
    }
    if (entry->second) return entry->second;
  }
  return nullptr;
}

std::vector<SystemFonts::Font> SystemFonts::fontsFor(std::string_view text) {
  std::vector<std::string_view> characters;
  std::string fresh;
  while (!text.empty()) {
    const std::string_view character = firstCharacterOf(text);
    text.remove_prefix(character.size());
    if (!isEastAsian(character)) continue;
    characters.push_back(character);
    if (!asked_.contains(character)) fresh += *asked_.emplace(character).first;
  }
  if (characters.empty()) return {};
  if (draw_ && !fresh.empty()) {
    std::ranges::move(draw_(fresh), std::back_inserter(glyphs_));
    if (!glyphs_.empty()) drawn_ = std::make_shared<const std::string>(fontOf(glyphs_));
  }
  if (drawn_) return {drawn_};
  if (const Font all = firstOf(kForAll)) return {all};

  // Han characters alone may be any of the three. A font that is listed later supplies only what the earlier ones lack.
  const bool han = !std::ranges::all_of(characters, isHangul);
  const bool kana = std::ranges::any_of(characters, isKana);
  std::vector<Font> fonts;
  if (kana) fonts.push_back(firstOf(kJapanese));
  if (han) fonts.push_back(firstOf(kChinese));
  if (han && !kana) fonts.push_back(firstOf(kJapanese));
  if (std::ranges::any_of(characters, isHangul)) fonts.push_back(firstOf(kKorean));
  std::erase(fonts, nullptr);
  return fonts;
}

}  // namespace pinhole
