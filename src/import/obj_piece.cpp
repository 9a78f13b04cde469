#include "import/obj_piece.h"

#include <algorithm>
#include <array>
#include <istream>
#include <span>
#include <unordered_map>

#include "import/draft.h"
#include "import/text.h"
#include "import/tinyobj.h"

namespace pinhole {
namespace {

constexpr std::array<std::string_view, 14> kIdleWords{"g",        "o",          "mg",        "lod",  "bevel",
                                                      "c_interp", "d_interp",   "usemap",    "call", "csh",
                                                      "maplib",   "shadow_obj", "trace_obj", "vw"};
constexpr std::array<std::string_view, 17> kCurveWords{"vp",    "cstype", "deg",  "bmat",  "step", "curv",
                                                       "curv2", "surf",   "parm", "trim",  "hole", "scrv",
                                                       "sp",    "end",    "con",  "ctech", "stech"};

/// tinyobjloader takes whatever it is given for a number, and reports neither line numbers nor `s`, `l` and `p` lines.
/// So it reads from this buffer, which hands it one line at a time, checked and mended, and keeps for itself the lines
/// that hold no geometry. When a callback comes, the buffer still stands at the line that caused it.
class PieceParser : private LineBuffer {
 public:
  explicit PieceParser(ObjPiece& piece) : piece_(piece), scanner_(piece.text) {}

  void run() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double) { of(self).addPosition({x, y, z}); };
    callbacks.normal_cb = [](void* self, double x, double y, double z) { of(self).addNormal({x, y, z}); };
    callbacks.texcoord_cb = [](void* self, double u, double v, double) {
      of(self).piece_.uvs.push_back(finiteUv(u, v));
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      of(self).addElement({corners, static_cast<std::size_t>(count)});
    };
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // Lets a Fault through.
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    piece_.lineCount = scanner_.line();
  }

 private:
  static PieceParser& of(void* self) { return *static_cast<PieceParser*>(self); }

  int_type underflow() override {
    while (scanner_.nextLine()) {
      char* start = scanner_.here();
      if (screen(start)) return offer(start, scanner_.seal());
    }
    return traits_type::eof();
  }

  /// Checks a line, and says whether it is for tinyobjloader.
  bool screen(char* start) {
    const std::string_view keyword = scanner_.word();
    if (keyword.size() <= 2) {
      const auto small = [](char c) { return static_cast<char>(c | 0x20); };
      const char first = start[0] >= 'A' ? small(start[0]) : '?';
      const char second = keyword.size() == 2 ? small(start[1]) : '\0';
      if (first == 'v' && (second == 0 || second == 'n' || second == 't')) {
        Scanner::mend(start[0], first);
        if (second != 0) Scanner::mend(start[1], second);
        second == 0 ? screenPosition() : screenDirection(second == 'n' ? 3 : 1);
        return true;
      }
      if ((second == 0 && (first == 'f' || first == 'l' || first == 'p')) || keyword == "fo") {
        kind_ = first;
        if (second != 0) start[0] = ' ';
        Scanner::mend(start[keyword.size() - 1], 'f');
        return screenCorners();
      }
    }
    readStatement(keyword);
    return false;
  }

  void screenPosition() {
    for (int i = 0; i < 3; ++i) {
      if (!scanner_.more() || !scanner_.skipNumber()) scanner_.expected("a coordinate");
    }
    // One more number is a weight, which only curves use. Three or four more are a colour.
    Vec4 extra(0);
    int count = 0;
    for (; count < 4 && scanner_.more(); ++count) extra[count] = scanner_.number("a number");
    if (count == 2)
      throw Fault(scanner_.line(), "a vertex has three coordinates and perhaps a colour, not five numbers");
    color_ = count >= 3 ? Vec4(glm::clamp(Vec3(extra), 0.0, 255.0), 1) : Vec4(0);
  }

  /// Exporters write NaN where they have no normal or texture coordinate; the whole of such a one becomes zero.
  void screenDirection(int least) {
    scanner_.more();
    char* first = scanner_.here();
    bool useless = false;
    for (int i = 0; i < 3 && (scanner_.more() || i < least); ++i) {
      if (scanner_.skipNumber()) continue;
      Scanner ahead = scanner_;
      const std::string word = lowerCase(ahead.word());
      const auto has = [&](const char* part) { return word.find(part) != std::string::npos; };
      if (!has("nan") && !has("inf") && !has("#ind")) scanner_.expected("a number");
      scanner_ = ahead;
      useless = true;
    }
    if (useless) std::fill(first, scanner_.here(), '0');
  }

  bool screenCorners() {
    std::size_t count = 0;
    for (; scanner_.more(); ++count) {
      if (!scanner_.skipCorner()) scanner_.expected("a vertex number");
    }
    if (count > 4) kind_ == 'f' ? checkCorners(count, scanner_.line()) : checkCount(count, "points", scanner_.line());
    return count > 0;
  }

  void readStatement(std::string_view word) {
    const std::string keyword = lowerCase(word);
    const std::size_t line = scanner_.line();
    if (keyword == "s") {
      const std::optional<std::uint64_t> group = scanner_.tryWhole();
      const std::string name = lowerCase(scanner_.word());
      const bool on = !name.empty() && name != "off" && name != "null";
      piece_.smoothing.push_back({piece_.polygonCount, static_cast<std::uint32_t>(group.value_or(on) % kNoIndex)});
      return;
    }
    const std::string_view rest = scanner_.rest();
    if (keyword == "usemtl") {
      const auto [entry, added] = materials_.try_emplace(rest, static_cast<std::uint32_t>(materials_.size()));
      if (added) piece_.materialNames.push_back(validUtf8(rest));
      piece_.materials.push_back({piece_.polygonCount, entry->second});
    } else if (keyword == "mtllib") {
      piece_.libraries.push_back(validUtf8(rest));
    } else if (std::ranges::count(kIdleWords, keyword) > 0) {
      return;
    } else if (std::ranges::count(kCurveWords, keyword) > 0) {
      piece_.hasCurves = true;
    } else if (piece_.strangeLines++ == 0) {
      piece_.firstStrangeLine = line;
      piece_.firstStrangeWord = cited(word.substr(0, 40));
    }
  }

  void addPosition(const Vec3& position) {
    checkPosition(position, scanner_.line());
    Polygons::setOptional(piece_.colors, piece_.positions.size(), color_, glm::vec4(0));
    piece_.positions.push_back(position);
  }

  void addNormal(const Vec3& normal) {
    const bool fits = glm::all(glm::lessThan(glm::abs(normal), Vec3(1e30)));
    piece_.normals.emplace_back(fits ? normal : Vec3(0));
  }

  /// The index from 0 for element `slot` of `references`, when the piece has `count` entries in the pool so far.
  std::uint32_t resolve(References& references, std::size_t slot, int stated, std::size_t count) {
    if (stated < 0) {
      references.relative.push_back({scanner_.line(), static_cast<std::uint32_t>(slot)});
      return static_cast<std::uint32_t>(count) + static_cast<std::uint32_t>(stated);
    }
    const auto index = static_cast<std::uint32_t>(stated - 1);
    if (index >= references.known && (references.highs.empty() || index > references.highs.back().value)) {
      references.highs.push_back({scanner_.line(), index});
    }
    return index;
  }

  void addVertex(References& references, int stated) {
    if (stated == 0) throw Fault(scanner_.line(), "there is no vertex 0: they are numbered from 1");
    references.indices.push_back(resolve(references, references.indices.size(), stated, piece_.positions.size()));
  }

  void addAttribute(References& references, std::size_t slot, int stated, std::size_t count) {
    if (stated == 0 && references.indices.empty()) return;
    if (references.indices.empty()) references.indices.assign(slot, kNoIndex);
    references.indices.push_back(stated == 0 ? kNoIndex : resolve(references, slot, stated, count));
  }

  void addElement(std::span<const tinyobj::index_t> corners) {
    if (kind_ == 'f') {
      for (const tinyobj::index_t& corner : corners) {
        const std::size_t slot = piece_.corners.indices.size();
        addVertex(piece_.corners, corner.vertex_index);
        addAttribute(piece_.cornerUvs, slot, corner.texcoord_index, piece_.uvs.size());
        addAttribute(piece_.cornerNormals, slot, corner.normal_index, piece_.normals.size());
      }
      Polygons::setOptional(piece_.sizes, piece_.polygonCount++, static_cast<std::uint32_t>(corners.size()), 3U);
    } else if (kind_ == 'p' || corners.size() == 1) {
      for (const tinyobj::index_t& corner : corners) addVertex(piece_.points, corner.vertex_index);
    } else {
      for (std::size_t i = 1; i < corners.size(); ++i) {
        addVertex(piece_.lines, corners[i - 1].vertex_index);
        addVertex(piece_.lines, corners[i].vertex_index);
      }
    }
  }

  ObjPiece& piece_;
  Scanner scanner_;
  char kind_ = 'f';     ///< The real keyword of the line that tinyobjloader is shown as a face.
  glm::vec4 color_{0};  ///< That of the vertex that it is shown.
  std::unordered_map<std::string_view, std::uint32_t> materials_;
};

template <typename... Containers>
void clear(Containers&... containers) {
  (containers.clear(), ...);
}

}  // namespace

void parseObjPiece(ObjPiece& piece) {
  for (References* each : {&piece.corners, &piece.cornerNormals, &piece.cornerUvs, &piece.lines, &piece.points}) {
    clear(each->indices, each->relative, each->highs);
  }
  clear(piece.positions, piece.colors, piece.normals, piece.uvs, piece.sizes, piece.smoothing, piece.materials,
        piece.materialNames, piece.libraries);
  piece.polygonCount = piece.strangeLines = 0;
  PieceParser(piece).run();
}

}  // namespace pinhole
