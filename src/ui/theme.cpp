#include "ui/theme.h"

#include <algorithm>
#include <map>

#include "embedded/embedded.h"
#include "ui/compat.h"

namespace pinhole::ui {

namespace {

constexpr ImWchar kUsualRanges[] = {0x20, 0x17f, 0x384, 0x3ce, 0x400, 0x45f, 0x2010, 0x2026, 0};
constexpr const char* kSymbols = "′‹›⁰⁴⁻₀₁₂₃ᵢᵀ←↑→↓−∂∇∈∝√∞∥≈≠≤≥⊗⊥▲▶▼◀■☰✓✕↺⇄";

constexpr ImWchar kAscii[] = {0x20, 0x7e, 0};

/// A big-endian number, with zeros for what lies past the end.
std::uint64_t wordOf(std::string_view bytes, std::uint64_t at, int length) {
  std::uint64_t value = 0;
  for (int i = 0; i < length; ++i)
    value = value << 8 | (at + i < bytes.size() ? static_cast<unsigned char>(bytes[at + i]) : 0);
  return value;
}

/// A font's tables by their tags; none if the bytes are not a whole font.
std::map<std::string_view, std::string_view> tablesOf(std::string_view bytes) {
  const std::uint64_t start = bytes.starts_with("ttcf") ? wordOf(bytes, 12, 4) : 0;
  if (start + 12 > bytes.size()) return {};
  const std::string_view kind = bytes.substr(start, 4);
  if (wordOf(bytes, start, 4) != 0x10000 && kind != "OTTO" && kind != "true") return {};
  std::map<std::string_view, std::string_view> tables;
  for (std::uint64_t i = 0; i < wordOf(bytes, start + 4, 2); ++i) {
    const std::uint64_t entry = start + 12 + 16 * i;
    const std::uint64_t offset = wordOf(bytes, entry + 8, 4);
    const std::uint64_t length = wordOf(bytes, entry + 12, 4);
    if (entry + 16 > bytes.size() || offset + length > bytes.size()) return {};
    tables[bytes.substr(entry, 4)] = bytes.substr(offset, length);
  }
  return tables;
}

/// ImGui sizes a font by its line, which in some fonts is much more than the em by which a reader judges it.
double emsPerLineOf(std::string_view bytes) {
  auto tables = tablesOf(bytes);
  const auto metric = [&](const char* table, int at) {
    return static_cast<std::int16_t>(wordOf(tables[table], at, 2));
  };
  return std::clamp((metric("hhea", 4) - metric("hhea", 6)) / std::max<double>(metric("head", 18), 1), 1.0, 1.6);
}

ImFont* addFont(std::string_view bytes, double size, const ImWchar* ranges, bool merge = false) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.MergeMode = merge;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                                    static_cast<float>(std::round(size)), &config, ranges);
}

}  // namespace

Theme::Theme() : context_(ImGui::CreateContext()) {
  makeCurrent();
  compat::configure();
}

Theme::~Theme() {
  ImGui::DestroyContext(context_);
}

bool Theme::changesFonts(const ThemeSettings& settings) const {
  return body == nullptr || settings.scale != settings_.scale || settings.fonts != settings_.fonts ||
         settings.text != settings_.text;
}

void Theme::apply(const ThemeSettings& settings) {
  if (body != nullptr && settings == settings_) return;
  const bool fonts = changesFonts(settings);
  if (fonts) ImGui::GetIO().Fonts->Clear();  // Before the bytes that they point to go.
  settings_ = settings;
  if (fonts) makeFonts();
  makeStyle();
  if (fonts) compat::buildFonts();  // Building them again would part them from the back end's texture.
}

Color Theme::surround() const {
  return settings_.light ? Color(0.8, 0.82, 0.86, 1) : Color(0.055, 0.06, 0.075, 1);
}

Color Theme::page() const {
  // A quarter above each byte, since llvmpipe rounds some tiles of a clear and truncates others.
  return {((settings_.light ? Vec3(249, 250, 252) : Vec3(24, 27, 33)) + 0.25) / 255.0, 1};
}

ImFont* Theme::sansFor(double size) const {
  if (size <= std::round(kFineSize * settings_.scale)) return fine;
  return size <= std::round(kBodySize * settings_.scale) ? body : large;
}

void Theme::makeFonts() {
  ImFontGlyphRangesBuilder builder;
  builder.AddRanges(kUsualRanges);
  builder.AddText(kSymbols);
  builder.AddText(settings_.text.c_str());
  ranges_.clear();
  builder.BuildRanges(&ranges_);
  const auto face = [&](const char* name, double size) {
    const std::string_view own = embeddedFiles().at(name);
    ImFont* font = addFont(own, size * settings_.scale, ranges_.Data);
    for (const auto& further : settings_.fonts) {
      addFont(*further, size * settings_.scale * emsPerLineOf(*further) / emsPerLineOf(own), ranges_.Data, true);
    }
    return font;
  };
  body = face("fonts/sans.ttf", kBodySize);
  large = face("fonts/sans.ttf", kLargeSize);
  fine = face("fonts/sans.ttf", kFineSize);
  mono = face("fonts/mono.ttf", 14);
  largeMono = addFont(embeddedFiles().at("fonts/mono.ttf"), kLargeSize * settings_.scale, kAscii);
}

void Theme::makeStyle() const {
  ImGuiStyle& style = ImGui::GetStyle();
  compat::resetStyle();
  style.WindowPadding = {settings_.roomy ? 10.0F : 13.0F, 8};
  style.FramePadding = settings_.roomy ? ImVec2(10, 17) : ImVec2(6, 4);
  style.ItemSpacing = {5, 4};
  style.ItemInnerSpacing = {5, 4};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = 6;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale());
  style.WindowMinSize = {1, 1};

  const bool light = settings_.light;
  light ? ImGui::StyleColorsLight(&style) : ImGui::StyleColorsDark(&style);
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, const Vec3& inDark, const Vec3& inLight) {
    for (const ImGuiCol part : parts) style.Colors[part] = im(Color(light ? inLight : inDark, 1));
  };
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5};
  style.Colors[ImGuiCol_Text] = im(palette().text);
  style.Colors[ImGuiCol_TextDisabled] = im(palette().faint);
  style.Colors[ImGuiCol_CheckMark] = style.Colors[ImGuiCol_PlotHistogram] = im(palette().good);
  paint({ImGuiCol_WindowBg}, page(), page());
  style.Colors[ImGuiCol_MenuBarBg] = style.Colors[ImGuiCol_ScrollbarBg] = {0, 0, 0, 0};
  paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, {0.13, 0.145, 0.18}, {1, 1, 1});
  paint({ImGuiCol_Header}, {0.15, 0.17, 0.215}, {0.89, 0.91, 0.945});
  paint({ImGuiCol_FrameBg, ImGuiCol_Button}, {0.18, 0.2, 0.25}, {0.87, 0.89, 0.925});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Separator, ImGuiCol_Border},
        {0.25, 0.285, 0.36}, {0.79, 0.83, 0.89});
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, {0.14, 0.37, 0.64}, {0.6, 0.78, 0.98});
}

bool isUsualSymbol(std::string_view character) {
  const auto within = [&](std::string_view first, std::string_view last) {
    return character >= first && character <= last;
  };
  return within("\u0384", "\u03ce") || within("\u0400", "\u045f") || within("\u2010", "\u2026") ||
         std::string_view(kSymbols).find(character) != std::string_view::npos;
}

bool isFont(const std::string& bytes) {
  const auto tables = tablesOf(bytes);
  return tables.contains("cmap") && tables.contains("head") && tables.contains("hhea") && tables.contains("hmtx") &&
         ((tables.contains("glyf") && tables.contains("loca")) || tables.contains("CFF "));
}

}  // namespace pinhole::ui
