#include "import/mtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "import/draft.h"
#include "import/text.h"
#include "import/tinyobj.h"

namespace pinhole {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

std::string copyNumber(Scanner& scanner) {
  const std::string_view number = scanner.numberText();
  if (number.empty()) scanner.expected("a number");
  return ' ' + std::string(number);
}

/// One number is a grey.
std::string copyColor(Scanner& scanner) {
  const std::string red = copyNumber(scanner);
  if (!scanner.more()) return red + red + red;
  const std::string green = copyNumber(scanner);
  return red + green + copyNumber(scanner);
}

/// A map's `-s` and `-o`, each with all three of its numbers. Other options are dropped.
std::string copyMapOptions(Scanner& scanner) {
  std::string options;
  while (scanner.more()) {
    Scanner ahead = scanner;
    const std::string option = lowerCase(ahead.word());
    if (isAmong(option, {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"})) {
      std::string copy = ' ' + option;
      for (int i = 0; i < 3; ++i) {
        const std::string_view number = ahead.numberText();
        copy.append(" ").append(!number.empty() ? number : option == "-s" ? "1" : "0");
      }
      if (option == "-s" || option == "-o") options += copy;
    } else if (isAmong(option, {"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"})) {
      if (ahead.more()) ahead.word();
    } else {
      break;
    }
    scanner = ahead;
  }
  return options + " image";
}

/// Copies the statement if Pinhole has a use for it. `keyword` is in lower case. Throws ParseError.
void copyStatement(std::string keyword, Scanner& scanner, MtlBlock& block) {
  if (keyword == "d" && scanner.more() && scanner.startsWith("-halo")) scanner.word();
  if (isAmong(keyword, {"ka", "kd", "ks", "ns", "tr"})) keyword[0] = static_cast<char>(keyword[0] - 'a' + 'A');
  if (isAmong(keyword, {"Ka", "Kd", "Ks"})) {
    block.statements.insert_or_assign(keyword, copyColor(scanner));
  } else if (isAmong(keyword, {"Ns", "Tr", "d", "illum"})) {
    block.statements.insert_or_assign(keyword, copyNumber(scanner));
  } else if (keyword == "map_kd" || (keyword == "map_ka" && block.colorMap.empty())) {
    block.statements["map_Kd"] = copyMapOptions(scanner);
    block.colorMap = validUtf8(scanner.rest());
  } else if (keyword == "map_d") {
    block.statements["map_d"] = copyMapOptions(scanner);
    block.alphaMap = validUtf8(scanner.rest());
  }
}

/// Clamped, NaN too, and without the last-digit error of tinyobjloader's sums, so that 0.3 is shown as 0.3.
double rounded(double value, double low = 0, double high = 1e6) {
  return std::round(std::fmin(std::fmax(value, low), high) * 1e7) / 1e7;
}

Vec3 colorOf(const double (&rgb)[3]) {
  const Vec3 color(rounded(rgb[0]), rounded(rgb[1]), rounded(rgb[2]));
  const double largest = std::max({color.x, color.y, color.z});
  return glm::min(color / (largest <= 255 ? colorRange(largest) : 1), 1.0);
}

Vec2 uvOf(const double (&uvw)[3]) {
  return {rounded(uvw[0], -1e9, 1e9), rounded(uvw[1], -1e9, 1e9)};
}

}  // namespace

std::optional<std::vector<MtlBlock>> normaliseMtl(std::string text, const std::string& name) {
  std::vector<MtlBlock> blocks;
  bool hasText = false;
  for (Scanner scanner(text); scanner.nextLine(); hasText = true) {
    const std::string keyword = lowerCase(scanner.word());
    try {
      if (keyword == "newmtl") {
        blocks.push_back({.name = validUtf8(scanner.rest())});
      } else if (!blocks.empty()) {
        copyStatement(keyword, scanner, blocks.back());
      }
    } catch (const ParseError& error) {
      blocks.back().notices.push_back(fmt::format("{}:{}: {}; the line is left out.", name, error.line, error.what()));
    }
  }
  if (hasText && blocks.empty()) return std::nullopt;
  return blocks;
}

FileMaterial parseMtl(const MtlBlock& block) {
  std::stringstream text;
  text << "newmtl material\n";
  for (const auto& [keyword, arguments] : block.statements) text << keyword << arguments << '\n';
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  std::string warnings;
  tinyobj::LoadMtl(&indices, &materials, &text, &warnings, &warnings);
  const tinyobj::material_t& read = materials.at(0);

  const auto has = [&](const char* keyword) { return block.statements.contains(keyword); };
  FileMaterial material;
  if (has("Ka")) material.ambient = colorOf(read.ambient);
  if (has("Kd")) material.diffuse = colorOf(read.diffuse);
  if (has("Ks")) material.specular = colorOf(read.specular);
  if (has("illum") && read.illum < 2) material.specular = Vec3(0);
  if (has("Ns")) material.shininess = rounded(read.shininess);
  // Exporters disagree on which way Tr runs, and none that writes 1 means an invisible surface.
  if (has("d") || read.dissolve > 0) material.opacity = rounded(read.dissolve, 0, 1);
  const tinyobj::texture_option_t& options = block.colorMap.empty() ? read.alpha_texopt : read.diffuse_texopt;
  material.diffuseMap = {.uvScale = uvOf(options.scale), .uvOffset = uvOf(options.origin_offset)};
  return material;
}

}  // namespace pinhole
