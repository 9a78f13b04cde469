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

/// A map's `-s` and `-o`, each with all three of its numbers, `-bm` and `-clamp`. Other options are dropped.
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
      if (option == "-bm") options += copy.substr(0, copy.find(' ', 5));
    } else if (isAmong(option, {"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"})) {
      const std::string value = ahead.more() ? lowerCase(ahead.word()) : "";
      if (option == "-clamp" && value == "on") options += " -clamp on";
    } else {
      break;
    }
    scanner = ahead;
  }
  return options + " image";
}

/// tinyobjloader's spelling of a keyword that is in lower case; empty if Pinhole has no use for the statement.
std::string spellingOf(const std::string& keyword) {
  if (keyword == "map_bump") return "bump";
  if (keyword == "map_kn" || keyword == "map_normal" || keyword == "map_norm") return "norm";
  for (const char* known : {"Ka", "Kd", "Ks", "Ke", "Ns", "Tr", "d", "illum", "Pr", "Pm", "map_Ka", "map_Kd", "map_Ks",
                            "map_Ke", "map_d", "bump", "norm"}) {
    if (lowerCase(known) == keyword) return known;
  }
  return {};
}

/// Copies the statement if Pinhole has a use for it. Throws ParseError.
void copyStatement(std::string_view word, Scanner& scanner, MtlBlock& block) {
  const std::string lower = lowerCase(word);
  std::string keyword = spellingOf(lower);
  if (keyword == "d" && scanner.more() && scanner.startsWith("-halo")) scanner.word();
  if (keyword == "map_Ka") {
    if (block.images.contains("map_Kd")) return;
    keyword = "map_Kd";
  }
  if (keyword.starts_with('K')) {
    block.statements.insert_or_assign(keyword, copyColor(scanner));
  } else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm") {
    const std::string options = copyMapOptions(scanner);
    const std::string image = validUtf8(scanner.rest());
    if (image.empty()) return;
    block.statements[keyword] = options;
    block.images[keyword] = image;
  } else if (!keyword.empty()) {
    block.statements.insert_or_assign(keyword, copyNumber(scanner));
  } else if ((lower.starts_with("map_") || isAmong(lower, {"disp", "decal", "refl"})) && scanner.more()) {
    block.notices.push_back(fmt::format("Maps of the kind {} are not drawn.", cited(word.substr(0, 16))));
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

TextureMap mapOf(const tinyobj::texture_option_t& options) {
  const auto uvOf = [](const double(&uvw)[3]) { return Vec2(rounded(uvw[0], -1e9, 1e9), rounded(uvw[1], -1e9, 1e9)); };
  const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
  return {.uvScale = uvOf(options.scale),
          .uvOffset = uvOf(options.origin_offset),
          .sampler = {.wrapU = wrap, .wrapV = wrap}};
}

}  // namespace

std::optional<std::vector<MtlBlock>> normaliseMtl(std::string text, const std::string& name) {
  std::vector<MtlBlock> blocks;
  bool hasText = false;
  for (Scanner scanner(text); scanner.nextLine(); hasText = true) {
    const std::string_view keyword = scanner.word();
    try {
      if (lowerCase(keyword) == "newmtl") {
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
  if (has("Ke")) material.emission = colorOf(read.emission);
  if (has("Pr")) material.roughness = rounded(read.roughness, 0, 1);
  if (has("Pm")) material.metallic = rounded(read.metallic, 0, 1);
  material.diffuseMap = mapOf(has("map_Kd") ? read.diffuse_texopt : read.alpha_texopt);
  material.specularMap = mapOf(read.specular_texopt);
  material.emissiveMap = mapOf(read.emissive_texopt);
  const tinyobj::texture_option_t& normals = has("norm") ? read.normal_texopt : read.bump_texopt;
  material.normalMap = mapOf(normals);
  material.normalScale = rounded(normals.bump_multiplier, -100, 100);
  return material;
}

}  // namespace pinhole
