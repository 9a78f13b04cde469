#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "import/bytes.h"
#include "import/formats.h"
#include "import/text.h"

namespace pinhole {
namespace {

/// The numbers that are left on a line.
struct Numbers {
  std::array<double, 16> values{};
  std::size_t count = 0;

  explicit Numbers(Scanner& scanner) {
    while (count < values.size() && scanner.more()) values[count++] = scanner.numberOrNan("a number");
  }

  Vec3 triple(std::size_t first) const { return {values[first], values[first + 1], values[first + 2]}; }
  /// A component of a colour, with NaN as 0.
  double channel(std::size_t index) const { return std::fmin(std::fmax(values[index], 0), 1e6); }
  Vec3 color(std::size_t first) const { return {channel(first), channel(first + 1), channel(first + 2)}; }
};

/// Reads polygon lists and OFF. Both are two counts, the vertices, and then polygons as a count and indices. OFF has a
/// keyword in front, numbers vertices from 0, and may add normals, colours and texture coordinates.
class ListReader {
 public:
  ListReader(std::string& text, bool off, Progress& progress)
      : scanner_(text), size_(text.size()), progress_(progress), off_(off) {}

  Draft read() && {
    readHeader();
    draft_.positions.reserve(vertexCount_);
    while (draft_.positions.size() < vertexCount_) {
      if (!nextLine()) endsEarly(draft_.positions.size(), vertexCount_, "vertices");
      readVertex();
    }
    draft_.polygons.corners.reserve(3 * polygonCount_);
    while (nextLine() && readPolygon()) {
    }
    if (draft_.polygons.count < polygonCount_) endsEarly(draft_.polygons.count, polygonCount_, "polygons");
    if (draft_.polygons.count > polygonCount_) {
      draft_.notices.push_back(fmt::format("The header counts {} polygons, but the file has {}. All are drawn.",
                                           polygonCount_, draft_.polygons.count));
    }
    scaleFaceColors();
    return std::move(draft_);
  }

 private:
  bool nextLine() {
    if (++linesRead_ % 4096 == 0) {
      progress_.reach(kReadingShare * (1 - static_cast<double>(scanner_.bytesLeft()) / static_cast<double>(size_)));
    }
    return scanner_.nextLine();
  }

  [[noreturn]] void fail(const std::string& cause) const { throw ParseError(scanner_.line(), cause); }

  [[noreturn]] void endsEarly(std::size_t found, std::uint64_t counted, const char* what) const {
    fail(fmt::format("the file ends after {} of the {} {} that its header counts", found, counted, what));
  }

  /// Passes [ST][C][N][4][n]OFF. Some writers put no blank between it and the first count.
  bool readOffKeyword() {
    const std::string start = lowerCase({scanner_.here(), std::min<std::size_t>(scanner_.bytesLeft(), 10)});
    std::size_t length = 0;
    const auto has = [&](std::string_view part) {
      const bool found = std::string_view(start).substr(length).starts_with(part);
      length += found ? part.size() : 0;
      return found;
    };
    const bool uvs = has("st"), colorsFirst = has("c"), normals = has("n"), colors = has("c") || colorsFirst;
    const bool homogeneous = has("4"), dimension = has("n");
    if (!has("off") || start.find_first_of(" \t\r\n#0123456789", length) != length) return false;
    const bool stated = dimension || scanner_.startsWith("nOFF");
    std::fill_n(scanner_.here(), length, ' ');
    uvs_ = uvs;
    colors_ = colors;
    normals_ = normals && (dimension || !stated);
    homogeneous_ = homogeneous;
    if (stated && headerNumber("the dimension") != 3) fail("only OFF files of three dimensions are read");
    return true;
  }

  std::uint64_t headerNumber(std::string_view what) {
    if (!scanner_.more() && !nextLine()) fail("the file ends in its header");
    return scanner_.whole(what);
  }

  /// Whether the line is just the two counts, with or without the word "data".
  bool readCounts() {
    std::optional<std::uint64_t> vertices = scanner_.tryWhole();
    if (!vertices && lowerCase(scanner_.word()) == "data") vertices = scanner_.tryWhole();
    const std::optional<std::uint64_t> polygons = vertices ? scanner_.tryWhole() : std::nullopt;
    if (!polygons) return false;
    if (off_) scanner_.tryWhole();
    if (scanner_.tryNumber()) fail("expected the counts of vertices and polygons, but found more than two numbers");
    vertexCount_ = *vertices;
    polygonCount_ = *polygons;
    return !scanner_.more();
  }

  void readHeader() {
    constexpr std::size_t kMostTitleLines = 20;
    if (size_ == 1) fail("the file is empty");  // The scanner has added a line end.
    do {
      if (!nextLine() || linesRead_ > kMostTitleLines) {
        throw ParseError(0, fmt::format("this is not {}: it does not start with the counts of vertices and polygons",
                                        off_ ? "an OFF file" : "a polygon list"));
      }
      if (readOffKeyword()) {
        off_ = true;
        vertexCount_ = headerNumber("the count of vertices");
        polygonCount_ = headerNumber("the count of polygons");
        break;
      }
    } while (!readCounts());
    if (vertexCount_ == 0) fail("the header counts no vertices");
    // A vertex takes six bytes at least, and a polygon two.
    if (6 * vertexCount_ + 2 * polygonCount_ > scanner_.bytesLeft()) {
      fail(fmt::format("the header counts {} vertices and {} polygons, but the file is too short to hold them",
                       vertexCount_, polygonCount_));
    }
    checkCount(vertexCount_, "vertices", scanner_.line());
    checkCount(polygonCount_, "polygons", scanner_.line());
  }

  void readVertex() {
    const Numbers numbers(scanner_);
    const std::size_t afterPosition = homogeneous_ ? 4 : 3;
    const std::size_t afterNormal = afterPosition + (normals_ ? 3 : 0);
    const std::size_t needed = afterNormal + (uvs_ ? 2 : 0);
    if (off_ && !colors_ && draft_.positions.empty() && (numbers.count == needed + 3 || numbers.count == needed + 4)) {
      colors_ = true;
      draft_.notices.emplace_back("The vertices have more numbers than the header says. They are taken for colours.");
    }
    if (numbers.count < needed || (numbers.count > needed && !colors_)) {
      fail(fmt::format("expected {} numbers for vertex {} of the {} that the header counts, but found {}", needed,
                       draft_.positions.size() + 1, vertexCount_, numbers.count));
    }
    Mesh& mesh = draft_.mesh;
    const glm::vec4 color = numbers.count >= needed + 3 ? Vec4(numbers.color(afterNormal), 1) : Vec4(0);
    Polygons::setOptional(mesh.colors, draft_.positions.size(), color, glm::vec4(0));
    if (normals_) mesh.normals.emplace_back(unitOr(numbers.triple(afterPosition), Vec3(0)));
    if (uvs_) mesh.uvs.push_back(finiteUv(numbers.values[numbers.count - 2], numbers.values[numbers.count - 1]));
    draft_.positions.push_back(numbers.triple(0) / (homogeneous_ ? numbers.values[3] : 1));
    if (!glm::any(glm::isnan(numbers.triple(0)))) checkPosition(draft_.positions.back(), scanner_.line());
  }

  /// False if the polygons are over and other text follows.
  bool readPolygon() {
    Polygons& polygons = draft_.polygons;
    const std::optional<std::uint64_t> size = scanner_.tryWhole();
    if (!size) {
      if (polygons.count < polygonCount_) scanner_.expected("a polygon's count of corners");
      draft_.notices.push_back(fmt::format("The text from line {} on is left out.", scanner_.line()));
      return false;
    }
    checkCorners(*size, scanner_.line());
    checkCount(polygons.count + 1, "polygons", scanner_.line());
    const std::size_t firstLine = scanner_.line();
    const std::uint64_t base = off_ ? 0 : 1;
    for (std::uint64_t corner = 0; corner < *size; ++corner) {
      if (!scanner_.more() && !nextLine()) {
        throw ParseError(firstLine, fmt::format("the file ends after {} of this polygon's {} corners", corner, *size));
      }
      const std::uint64_t index = scanner_.whole("a vertex number");
      if (index - base >= vertexCount_) {
        fail(fmt::format("there is no vertex {}: they are numbered from {} to {}", index, base,
                         vertexCount_ + base - 1));
      }
      polygons.corners.push_back(static_cast<std::uint32_t>(index - base));
    }
    // A long polygon may run over several lines; numbers left over then mean that it took some of the next one's.
    if (scanner_.more() && (!off_ || scanner_.line() != firstLine)) {
      throw ParseError(firstLine, fmt::format("the polygon does not have the {} corners that it counts", *size));
    }
    if (off_) readFaceColor();
    polygons.close(static_cast<std::uint32_t>(*size));
    return true;
  }

  /// Each face colour becomes a material. A single number would be an index into a colour map that the file does not
  /// hold.
  void readFaceColor() {
    const Numbers numbers(scanner_);
    std::array<double, 4> color{-1, -1, -1, -1};
    for (std::size_t i = 0; numbers.count >= 3 && i < std::min<std::size_t>(numbers.count, 4); ++i)
      color[i] = numbers.channel(i);
    const auto [entry, added] = colorIndices_.try_emplace(color, static_cast<std::uint32_t>(colorIndices_.size()));
    Polygons::setOptional(draft_.polygons.materials, draft_.polygons.count, entry->second, 0U);
  }

  void scaleFaceColors() {
    double largest = 0;
    for (const auto& [color, index] : colorIndices_)
      largest = std::max({largest, color[0], color[1], color[2], color[3]});
    draft_.materials.resize(colorIndices_.size());
    for (const auto& [color, index] : colorIndices_) {
      if (color[0] < 0) continue;
      FileMaterial& material = draft_.materials[index];
      material.name = fmt::format("{:g} {:g} {:g}", color[0], color[1], color[2]);
      material.diffuse = glm::clamp(Vec3(color[0], color[1], color[2]) / colorRange(largest), 0.0, 1.0);
      // Writers that mean no transparency put 0 here as often as 1 or 255.
      if (color[3] > 0) material.opacity = std::min(color[3] / colorRange(color[3]), 1.0);
    }
  }

  Scanner scanner_;
  std::size_t size_;
  Progress& progress_;
  bool off_;
  bool uvs_ = false;
  bool colors_ = false;
  bool normals_ = false;
  bool homogeneous_ = false;
  std::uint64_t vertexCount_ = 0;
  std::uint64_t polygonCount_ = 0;
  std::size_t linesRead_ = 0;
  std::map<std::array<double, 4>, std::uint32_t> colorIndices_;
  Draft draft_;
};

/// Binary OFF respelled as text, a line to a vertex or polygon. After its keyword's line it has the same numbers, as
/// big-endian ints and floats, and before each polygon's colour the count of its components.
std::string binaryOffAsText(std::string_view bytes, std::size_t mark, const Progress& progress) {
  std::size_t at = std::min(bytes.find('\n', mark), bytes.size() - 1) + 1;
  std::string text(bytes.substr(0, mark));
  const auto next = [&]<typename Number>(Number) {
    if (bytes.size() - at < sizeof(Number)) throw ParseError(0, "the binary data is cut short");
    return numberAt<Number>(&bytes[std::exchange(at, at + sizeof(Number))], std::endian::big);
  };
  const auto copy = [&](std::uint32_t count, auto kind) {
    for (; count > 0; --count) fmt::format_to(std::back_inserter(text), " {}", next(kind));
  };
  const auto has = [&](char prefix) { return text.find(prefix) < mark; };
  const std::uint32_t width = 3 + has('4') + 3 * has('N') + 4 * has('C') + 2 * has('T');
  if (has('n')) copy(1, 0U);
  const std::uint32_t vertices = next(0U), polygons = next(0U);
  text += fmt::format("\n{} {} {}", vertices, polygons, next(0U));
  for (std::uint64_t i = 0; i < std::uint64_t{vertices} + polygons; ++i) {
    progress.stopIfCancelled();
    const std::uint32_t corners = i < vertices ? 0 : next(0U);
    text += i < vertices ? "\n" : fmt::format("\n{}", corners);
    copy(corners, 0U);
    copy(i < vertices ? width : next(0U), 0.0F);
  }
  return text;
}

}  // namespace

Draft readPolygonList(std::string text, bool off, Progress& progress) {
  constexpr std::string_view kKeyword = "OFF";
  if (const std::size_t at = std::string_view(text).substr(0, 20).find("OFF BINARY"); at != std::string_view::npos) {
    text = binaryOffAsText(text, at + kKeyword.size(), progress);
    try {
      return ListReader(text, true, progress).read();
    } catch (const ParseError& error) {
      throw ParseError(0, error.what());  // The lines are not the file's.
    }
  }
  return ListReader(text, off, progress).read();
}

}  // namespace pinhole
