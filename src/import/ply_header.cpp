#include "import/ply_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "import/draft.h"
#include "import/text.h"

namespace pinhole {
namespace {

struct TypeRow {
  std::string_view name;
  std::string_view olderName;
  std::size_t size;
};

/// In the order of PlyType.
constexpr std::array<TypeRow, 10> kTypes{{{"int8", "char", 1},
                                          {"uint8", "uchar", 1},
                                          {"int16", "short", 2},
                                          {"uint16", "ushort", 2},
                                          {"int32", "int", 4},
                                          {"uint32", "uint", 4},
                                          {"float32", "float", 4},
                                          {"float64", "double", 8},
                                          {"int64", "int64", 8},
                                          {"uint64", "uint64", 8}}};

std::string nextWord(Scanner& scanner) {
  return scanner.more() ? lowerCase(scanner.word()) : "";
}

PlyType typeOf(const std::string& word) {
  const auto named = [&](const TypeRow& row) { return row.name == word || row.olderName == word; };
  const auto index = std::ranges::find_if(kTypes, named) - kTypes.begin();
  if (index == std::ssize(kTypes)) throw ParseError(1, "there is no property type " + cited(word));
  return static_cast<PlyType>(index);
}

/// Returns whether the line says the format. Lines that start with no keyword are comments, as some writers make them.
bool readLine(const std::string& keyword, Scanner& scanner, PlyHeader& header) {
  if (keyword == "format") {
    const std::string format = nextWord(scanner);
    if (format == "binary_little_endian") header.order = std::endian::little;
    if (format == "binary_big_endian") header.order = std::endian::big;
    if (!header.order && format != "ascii") throw ParseError(1, "there is no format " + cited(format));
    return true;
  }
  if (keyword == "element") {
    std::string name = nextWord(scanner);
    header.elements.push_back({std::move(name), scanner.whole("a count")});
    checkCount(header.elements.back().count, "elements", 1);
  } else if (keyword == "property") {
    if (header.elements.empty()) throw ParseError(1, "a property stands before the first element");
    PlyProperty property;
    std::string type = nextWord(scanner);
    if (type == "list") {
      property.countType = typeOf(nextWord(scanner));
      type = nextWord(scanner);
    }
    property.type = typeOf(type);
    property.name = nextWord(scanner);
    header.elements.back().properties.push_back(std::move(property));
  } else if ((keyword == "comment" || keyword == "obj_info") && nextWord(scanner) == "texturefile") {
    header.textures.push_back(validUtf8(scanner.rest()));
  }
  return false;
}

void checkLength(const PlyHeader& header, std::size_t bytesLeft) {
  double least = 0;
  for (const PlyElement& element : header.elements) {
    for (const PlyProperty& property : element.properties) {
      const std::size_t size = header.order ? sizeOf(property.countType.value_or(property.type)) : 2;
      least += static_cast<double>(element.count * size);
    }
    if (least <= static_cast<double>(bytesLeft) + (header.order ? 0 : 1)) continue;
    throw ParseError(0, fmt::format("the file is too short for the {} of the element {} that its header counts",
                                    element.count, cited(element.name)));
  }
}

}  // namespace

std::size_t sizeOf(PlyType type) {
  return kTypes[static_cast<std::size_t>(type)].size;
}

int PlyElement::find(std::initializer_list<std::string_view> names, bool list) const {
  const auto found = std::ranges::find_if(properties, [&](const PlyProperty& property) {
    return property.countType.has_value() == list && std::ranges::count(names, property.name) > 0;
  });
  return found == properties.end() ? -1 : static_cast<int>(found - properties.begin());
}

PlyHeader readPlyHeader(std::string_view file) {
  if (file.empty()) throw ParseError(0, "the file is empty");
  PlyHeader header;
  bool hasFormat = false;
  bool started = false;
  for (bool ended = false; !ended;) {
    if (header.bytes >= file.size()) throw ParseError(header.lines, "the file ends before end_header");
    const std::size_t end = std::min(file.find_first_of("\r\n", header.bytes), file.size());
    std::string line(file.substr(header.bytes, end - header.bytes));
    header.bytes = std::min(end + (file.substr(end).starts_with("\r\n") ? 2 : 1), file.size());
    ++header.lines;
    Scanner scanner(line);
    if (!scanner.nextLine()) continue;
    const std::string keyword = nextWord(scanner);
    if (!started && keyword != "ply") throw ParseError(0, "this is not a PLY model: it does not start with \"ply\"");
    started = true;
    ended = keyword == "end_header";
    try {
      hasFormat = readLine(keyword, scanner, header) || hasFormat;
    } catch (const ParseError& error) {
      throw ParseError(header.lines, error.what());
    }
  }
  if (!hasFormat) throw ParseError(header.lines, "the header does not say the format");
  checkLength(header, file.size() - header.bytes);
  return header;
}

}  // namespace pinhole
