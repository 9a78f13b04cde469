#include <algorithm>
#include <array>
#include <charconv>

#include "import/draft.h"
#include "import/obj_chunk.h"
#include "import/text.h"

namespace pinhole {
namespace {

constexpr std::array<std::string_view, 14> kIgnoredKeywords{"g",        "o",          "mg",        "lod",  "bevel",
                                                            "c_interp", "d_interp",   "usemap",    "call", "csh",
                                                            "maplib",   "shadow_obj", "trace_obj", "vw"};
constexpr std::array<std::string_view, 17> kCurveKeywords{"vp",    "cstype", "deg",  "bmat",  "step", "curv",
                                                          "curv2", "surf",   "parm", "trim",  "hole", "scrv",
                                                          "sp",    "end",    "con",  "ctech", "stech"};
constexpr std::array<std::string_view, 17> kMaterialKeywords{
    "newmtl", "ka", "kd", "ks", "ke", "ns", "ni", "d", "tr", "tf", "illum", "pr", "pm", "bump", "norm", "disp", "refl"};

/// ZBrush writes each vertex's mask, red, green and blue as eight hexadecimal digits, in comments.
void readPaint(ObjChunk& chunk) {
  constexpr std::string_view kMark = "#MRGB ";
  const std::string_view text = chunk.text;
  for (std::size_t at = text.find(kMark); at != std::string_view::npos; at = text.find(kMark, at)) {
    std::uint32_t mrgb = 0;
    for (at += kMark.size(); at + 8 <= text.size(); at += 8) {
      if (std::from_chars(&text[at], &text[at] + 8, mrgb, 16).ptr != &text[at] + 8) break;
      chunk.painted.emplace_back(glm::vec3(mrgb >> 16 & 255, mrgb >> 8 & 255, mrgb & 255) / 255.0F, 1);
    }
  }
}

class Normaliser {
 public:
  explicit Normaliser(ObjChunk& chunk) : chunk_(chunk), scanner_(chunk.text) {}

  void run() {
    while (scanner_.nextLine()) {
      const std::string_view word = scanner_.word();
      if (!readStatement(word) && !readStatement(lowerCase(word))) skipStatement(word);
    }
    chunk_.lineCount = scanner_.line();
  }

 private:
  /// False for a keyword that says nothing about what is drawn.
  bool readStatement(std::string_view keyword) {
    if (keyword == "f" || keyword == "l" || keyword == "p" || keyword == "fo") {
      copyElement(keyword[0]);
    } else if (keyword == "v") {
      copyPosition();
    } else if (keyword == "vn") {
      copyAttribute("\nvn", 3);
    } else if (keyword == "vt") {
      copyAttribute("\nvt", 1);
    } else if (keyword == "usemtl") {
      chunk_.materialChanges.push_back({chunk_.counts, scanner_.rest()});
    } else if (keyword == "mtllib") {
      chunk_.libraries.push_back(validUtf8(scanner_.rest()));
    } else if (keyword == "s") {
      const std::optional<std::uint64_t> group = scanner_.tryWhole();
      const std::string name = lowerCase(scanner_.word());
      const bool on = !name.empty() && name != "off" && name != "null";
      chunk_.groupChanges.push_back(
          {chunk_.counts.polygons, static_cast<std::uint32_t>(group.value_or(on) % kNoIndex)});
    } else {
      return false;
    }
    return true;
  }

  void skipStatement(std::string_view word) {
    const std::string keyword = lowerCase(word);
    if (std::ranges::count(kCurveKeywords, keyword) > 0) {
      chunk_.hasCurves = true;
    } else if (std::ranges::count(kMaterialKeywords, keyword) > 0 || keyword.starts_with("map_")) {
      scanner_.rest();
      chunk_.materialLines.push_back({scanner_.line(), {word.data(), scanner_.here()}});
    } else if (std::ranges::count(kIgnoredKeywords, keyword) == 0 && chunk_.unknownLines++ == 0) {
      chunk_.firstUnknownLine = scanner_.line();
      chunk_.firstUnknownWord = cited(word.substr(0, 40));
    }
    scanner_.rest();
  }

  /// Appends `prefix`, and then the text from `first` up to the scanner.
  void emit(std::string_view prefix, const char* first, char keyword, std::size_t corners = 0) {
    if (!prefix.empty()) chunk_.normalised += prefix;
    chunk_.normalised.append(first, static_cast<std::size_t>(scanner_.here() - first));
    chunk_.statements.push_back(
        {static_cast<std::uint32_t>(scanner_.line()), static_cast<std::uint32_t>(corners), keyword});
  }

  void copyPosition() {
    const char* first = scanner_.here();
    bool finite = true;
    for (int i = 0; i < 3; ++i) {
      if (scanner_.more() && scanner_.skipNumber()) continue;
      if (!scanner_.skipNonNumber()) scanner_.expected("a coordinate");
      finite = false;
    }
    emit(finite ? "\nv" : "\nv 0 0 0", finite ? first : scanner_.here(), finite ? 'v' : 'n');
    // One more number is a weight, which only curves use. Three or four more are a colour.
    Vec4 extra(0);
    int count = 0;
    for (; count < 4 && scanner_.more(); ++count) extra[count] = std::fmax(scanner_.numberOrNan("a number"), 0);
    if (count == 2) {
      throw ParseError(scanner_.line(), "a vertex has three coordinates and perhaps a colour, not five numbers");
    }
    const glm::vec4 color = count >= 3 ? Vec4(glm::clamp(Vec3(extra), 0.0, 255.0), 1) : Vec4(0);
    Polygons::setOptional(chunk_.colors, positionCount_++, color, glm::vec4(0));
  }

  /// Exporters write NaN where they have no normal or texture coordinate. The whole of it is copied as 0.
  void copyAttribute(std::string_view prefix, int leastNumbers) {
    const char* first = scanner_.here();
    bool finite = true;
    for (int i = 0; i < 3 && (scanner_.more() || i < leastNumbers); ++i) {
      if (scanner_.skipNumber()) continue;
      if (!scanner_.skipNonNumber()) scanner_.expected("a number");
      finite = false;
    }
    emit(prefix, finite ? first : scanner_.here(), 'v');
    if (!finite) chunk_.normalised += " 0";
  }

  /// Lines and points are copied as faces, the only element that tinyobjloader calls back for. Several elements share
  /// one `f` line, since each line costs it about as much as a corner does.
  void copyElement(char keyword) {
    constexpr std::size_t kElementsPerLine = 64;
    const char* first = scanner_.here();
    std::size_t corners = 0;
    for (; scanner_.more(); ++corners) {
      if (!scanner_.skipCorner()) scanner_.expected("a vertex number");
    }
    if (corners == 0) return;
    if (keyword == 'f') {
      checkCorners(corners, scanner_.line());
      Polygons::setOptional(chunk_.sizes, chunk_.counts.polygons++, static_cast<std::uint32_t>(corners), 3U);
    } else if (keyword == 'p' || corners == 1) {
      keyword = 'p';
      checkCount(chunk_.counts.points += corners, "points", scanner_.line());
    } else {
      checkCount(chunk_.counts.lines += corners - 1, "lines", scanner_.line());
    }
    const bool sharesLine = chunk_.statements.size() % kElementsPerLine != 0 && chunk_.statements.back().corners > 0;
    emit(sharesLine ? "" : "\nf", first, keyword, corners);
  }

  ObjChunk& chunk_;
  Scanner scanner_;
  std::size_t positionCount_ = 0;
};

}  // namespace

void normaliseObj(ObjChunk& chunk) {
  clearAll(chunk.normalised, chunk.statements, chunk.sizes, chunk.colors, chunk.groupChanges, chunk.materialChanges,
           chunk.libraries, chunk.materialLines, chunk.painted);
  chunk.counts = {};
  chunk.unknownLines = 0;
  Normaliser(chunk).run();
  readPaint(chunk);
}

}  // namespace pinhole
