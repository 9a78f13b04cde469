#include "import/mtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <utility>

#include "import/draft.h"
#include "import/text.h"
#include "import/tinyobj.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

// tinyobjloader cannot say what a material leaves unstated, so each starts with this in the fields where it matters.
constexpr const char* kUnstated = "newmtl m\nKa -1\nKd -1\nKs -1\nNs -1\n";

/// The text of the next number on the line, never negative.
std::string amount(Scanner& scanner) {
  const double value = scanner.number("a number");
  return fmt::format("{:.7f}", std::clamp(value, 0.0, 1e6));
}

/// One number is a grey.
std::string color(Scanner& scanner) {
  const std::string red = amount(scanner);
  if (!scanner.more()) return fmt::format("{0} {0} {0}", red);
  const std::string green = amount(scanner);
  return fmt::format("{} {} {}", red, green, amount(scanner));
}

/// A map's scale and offset with all three of their numbers, and its file. Other options are dropped.
std::string map(Scanner& scanner) {
  std::string options;
  while (scanner.more() && *scanner.here() == '-') {
    Scanner ahead = scanner;
    const std::string option = lowerCase(ahead.word());
    const auto among = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::count(names, option) > 0;
    };
    const bool numeric = among({"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"});
    if (!numeric && !among({"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"})) break;
    scanner = ahead;
    if (!numeric) {
      if (scanner.more()) scanner.word();
      continue;
    }
    Vec3 values(option == "-s" ? 1 : 0);
    for (int i = 0; i < 3; ++i) values[i] = std::clamp(scanner.tryNumber().value_or(values[i]), -1e9, 1e9);
    if (among({"-s", "-o"})) options += fmt::format("{} {:.7f} {:.7f} 0 ", option, values.x, values.y);
  }
  // The mark in front keeps a file's name from being taken for an option.
  return options + ':' + validUtf8(scanner.rest());
}

/// The statement as tinyobjloader wants it spelled; empty if Pinhole has no use for it.
std::string respelled(const std::string& keyword, Scanner& scanner) {
  if (keyword == "ka" || keyword == "kd" || keyword == "ks") return fmt::format("K{} {}\n", keyword[1], color(scanner));
  if (keyword == "ns") return fmt::format("Ns {}\n", amount(scanner));
  if (keyword == "map_kd") return fmt::format("map_Kd {}\n", map(scanner));
  if (keyword == "map_d") return fmt::format("map_d {}\n", map(scanner));
  if (keyword == "d") {
    if (scanner.more() && std::string_view(scanner.here(), scanner.bytesLeft()).starts_with("-halo")) scanner.word();
    return fmt::format("d {}\n", amount(scanner));
  }
  if (keyword != "tr") return {};
  // Exporters disagree on which way Tr runs, and none that writes 1 means an invisible surface.
  const std::string clearness = amount(scanner);
  return decimalValue(clearness) < 1 ? fmt::format("Tr {}\n", clearness) : "";
}

/// Without the last-digit error of tinyobjloader's sums, so that 0.3 is shown as 0.3.
double tidy(double value) {
  return std::round(value * 1e7) / 1e7;
}

std::optional<Vec3> stated(const double (&rgb)[3]) {
  if (rgb[0] < 0) return std::nullopt;
  const double range = std::max({rgb[0], rgb[1], rgb[2]}) <= 255 ? colorRange(std::max({rgb[0], rgb[1], rgb[2]})) : 1;
  return glm::min(Vec3(tidy(rgb[0]), tidy(rgb[1]), tidy(rgb[2])) / range, 1.0);
}

/// Hands out the lines of a text that ends in LF.
class Statements : public LineBuffer {
 public:
  explicit Statements(std::string text) : text_(std::move(text)) {}

 private:
  int_type underflow() override {
    if (next_ == text_.size()) return traits_type::eof();
    const std::size_t begin = std::exchange(next_, text_.find('\n', next_) + 1);
    return offer(text_.data() + begin, text_.data() + next_);
  }

  std::string text_;
  std::size_t next_ = 0;
};

MtlEntry entryOf(const std::string& name, const std::string& statements) {
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  Statements lines(kUnstated + statements);
  std::istream stream(&lines);
  std::string warnings;
  tinyobj::LoadMtl(&indices, &materials, &stream, &warnings, &warnings);
  const tinyobj::material_t& read = materials.at(0);

  const auto file = [](const std::string& marked) { return marked.empty() ? marked : marked.substr(1); };
  MtlEntry entry{{name, stated(read.ambient), stated(read.diffuse), stated(read.specular)},
                 file(read.diffuse_texname),
                 file(read.alpha_texname)};
  if (read.shininess >= 0) entry.material.shininess = tidy(read.shininess);
  entry.material.opacity = std::min(tidy(read.dissolve), 1.0);
  const tinyobj::texture_option_t& options = entry.colorMap.empty() ? read.alpha_texopt : read.diffuse_texopt;
  entry.material.uvScale = {tidy(options.scale[0]), tidy(options.scale[1])};
  entry.material.uvOffset = {tidy(options.origin_offset[0]), tidy(options.origin_offset[1])};
  return entry;
}

}  // namespace

MtlFile readMtl(std::string text, const std::string& name) {
  MtlFile file;
  std::optional<std::string> material;
  std::string statements;
  const auto finish = [&] {
    if (material) file.entries.push_back(entryOf(*material, statements));
    statements.clear();
  };
  for (Scanner scanner(text); scanner.nextLine();) {
    const std::string keyword = lowerCase(scanner.word());
    if (keyword == "newmtl") {
      finish();
      material = validUtf8(scanner.rest());
      continue;
    }
    try {
      statements += respelled(keyword, scanner);
    } catch (const Fault& fault) {
      file.notices.push_back(InputError(name, fault.line, fault.what()).what() +
                             std::string("; the line is left out."));
    }
  }
  finish();
  return file;
}

}  // namespace pinhole
