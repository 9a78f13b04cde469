#pragma once

#include <imgui.h>

#include <memory>
#include <string>

#include "overlay/palette.h"

namespace pinhole::ui {

inline ImVec2 im(const Vec2& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline ImVec4 im(const Color& c) {
  return {c.x, c.y, c.z, c.w};
}

inline ImU32 packed(const Color& c) {
  return ImGui::ColorConvertFloat4ToU32(im(c));
}

inline Vec2 vec(const ImVec2& v) {
  return {v.x, v.y};
}

struct ThemeSettings {
  double scale = 1;
  bool light = false;
  bool roomy = false;                                     ///< Targets are large enough for a finger.
  std::vector<std::shared_ptr<const std::string>> fonts;  ///< The bytes of further fonts.
  std::string text;                                       ///< Has the characters that are needed beyond the usual ones.

  bool operator==(const ThemeSettings&) const = default;
};

/// An ImGui context with Pinhole's fonts and colours.
class Theme {
 public:
  Theme();
  ~Theme();
  Theme(const Theme&) = delete;
  Theme& operator=(const Theme&) = delete;

  void makeCurrent() const { ImGui::SetCurrentContext(context_); }

  /// Whether `apply` would make new fonts, around which the GL back end has to be made anew.
  bool changesFonts(const ThemeSettings& settings) const;
  /// Call between frames.
  void apply(const ThemeSettings& settings);

  float scale() const { return static_cast<float>(settings_.scale); }
  const Palette& palette() const { return settings_.light ? kLightPalette : kDarkPalette; }
  /// What lies behind a picture that has yet to be drawn.
  Color surround() const;
  /// What the menu, the strip, the panel and the caption stand on.
  Color page() const;

  /// The face from which type of that size, in pixels, is drawn best.
  ImFont* sansFor(double size) const;

  static constexpr double kFineSize = 13;
  static constexpr double kBodySize = 15;
  static constexpr double kLargeSize = 19;

  ImFont* body = nullptr;
  ImFont* large = nullptr;
  ImFont* fine = nullptr;
  ImFont* mono = nullptr;
  ImFont* largeMono = nullptr;  ///< ASCII only.

 private:
  void makeFonts();
  void makeStyle() const;

  ImGuiContext* context_;
  ThemeSettings settings_;
  ImVector<ImWchar> ranges_;
};

/// Whether the fonts have this character without being asked.
bool isUsualSymbol(std::string_view character);

/// Whether the bytes are a whole TrueType or OpenType font.
bool isFont(const std::string& bytes);

}  // namespace pinhole::ui
