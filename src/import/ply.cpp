// Reads the elements of a PLY file, as text or binary, and its textures.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "import/bytes.h"
#include "import/formats.h"
#include "import/limits.h"
#include "import/ply_header.h"
#include "import/text.h"
#include "import/texture_set.h"
#include "platform/executor.h"

namespace pinhole {
namespace {

/// The numbers of a text file, an element to a line.
class TextValues {
 public:
  TextValues(std::string& file, const PlyHeader& header) : scanner_(file), header_(header) {}

  bool startRow() { return scanner_.nextLine(); }
  double next(PlyType) { return scanner_.numberOrNan("a number"); }
  bool endRow() { return true; }
  std::size_t line() const { return header_.lines + scanner_.line(); }
  std::size_t bytesLeft() const { return scanner_.bytesLeft(); }

 private:
  Scanner scanner_;
  const PlyHeader& header_;
};

template <std::endian kOrder>
class BinaryValues {
 public:
  explicit BinaryValues(std::string_view bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

  bool startRow() const { return at_ != end_; }
  double next(PlyType type) {
    if (type == PlyType::float32) return take<float>();
    if (type == PlyType::int32) return take<std::int32_t>();
    if (type == PlyType::uint8) return take<std::uint8_t>();
    if (type == PlyType::uint32) return take<std::uint32_t>();
    if (type == PlyType::float64) return take<double>();
    if (type == PlyType::uint16) return take<std::uint16_t>();
    if (type == PlyType::int16) return take<std::int16_t>();
    if (type == PlyType::int8) return take<std::int8_t>();
    return static_cast<double>(take<std::int64_t>());
  }
  /// False if the file ended within the row, whose missing numbers were 0.
  bool endRow() const { return !cutShort_; }
  static std::size_t line() { return 0; }
  std::size_t bytesLeft() const { return end_ - at_; }

 private:
  template <typename Number>
  Number take() {
    if (bytesLeft() >= sizeof(Number)) return numberAt<Number>(std::exchange(at_, at_ + sizeof(Number)), kOrder);
    cutShort_ = true;
    return 0;
  }

  const char* at_;
  const char* end_;
  bool cutShort_ = false;
};

/// Where a vector's components stand among an element's properties.
template <int N>
struct Columns {
  glm::vec<N, int> at;

  bool present() const { return glm::all(glm::greaterThanEqual(at, glm::vec<N, int>(0))); }
  glm::vec<N, double> of(const std::vector<double>& row) const {
    glm::vec<N, double> vector;
    for (int i = 0; i < N; ++i) vector[i] = row[at[i]];
    return vector;
  }
};

/// An element's colour, from 0 to 1 or, if it is stored as floats, perhaps to 255.
class ColorColumns {
 public:
  explicit ColorColumns(const PlyElement& element)
      : columns_{{element.find({"red", "r", "diffuse_red", "f_dc_0"}),
                  element.find({"green", "g", "diffuse_green", "f_dc_1"}),
                  element.find({"blue", "b", "diffuse_blue", "f_dc_2"})}} {
    if (!present()) return;
    const PlyProperty& red = element.properties[columns_.at.x];
    splats_ = red.name == "f_dc_0";
    if (red.type != PlyType::float32 && red.type != PlyType::float64)
      scale_ = red.type == PlyType::uint16 ? 1 / 65535.0 : 1 / 255.0;
    if (splats_) scale_ = 0.28209479177387814;  // The constant spherical harmonic, 1/(2√π).
  }

  bool present() const { return columns_.present(); }
  bool splats() const { return splats_; }
  glm::vec4 of(const std::vector<double>& row) const {
    const Vec3 color = columns_.of(row) * scale_ + (splats_ ? 0.5 : 0);
    const auto bounded = [&](double value) { return value > 0 ? std::min(value, scale_ == 1 ? 255.0 : 1.0) : 0; };
    return {bounded(color.x), bounded(color.y), bounded(color.z), 1};
  }

 private:
  Columns<3> columns_;
  double scale_ = 1;
  bool splats_ = false;
};

template <typename Values>
class BodyReader {
 public:
  BodyReader(Values values, const PlyHeader& header, Progress& progress)
      : values_(std::move(values)), header_(header), progress_(progress), size_(values_.bytesLeft()) {}

  Draft read() && {
    const auto vertices = std::ranges::find(header_.elements, "vertex", &PlyElement::name);
    if (vertices == header_.elements.end() || vertices->count == 0) throw ParseError(0, "the file has no vertices");
    vertexCount_ = static_cast<double>(vertices->count);
    for (const PlyElement& element : header_.elements) {
      if (&element == &*vertices) {
        readVertices(element);
      } else if (element.name == "face" || element.name == "tristrips") {
        readFaces(element);
      } else if (element.name == "edge") {
        readEdges(element);
      } else {
        forEachRow(element, -1, -1, [] {});
      }
    }
    if (!faceColors_.empty() && draft_.mesh.colors.empty() && header_.textures.empty()) useFaceColors();
    return std::move(draft_);
  }

 private:
  /// Calls `use` with each row's scalars in `row_`, and the lists of the two given properties in `lists_`.
  template <typename Use>
  void forEachRow(const PlyElement& element, int firstList, int secondList, Use use) {
    row_.resize(element.properties.size());
    std::uint64_t done = 0;
    try {
      for (; done < element.count && !row_.empty() && values_.startRow(); ++done) {
        if (done % 8192 == 0) {
          progress_.reach(kReadingShare * (1 - static_cast<double>(values_.bytesLeft()) / static_cast<double>(size_)));
        }
        for (int i = 0; i < std::ssize(row_); ++i) {
          const PlyProperty& property = element.properties[i];
          row_[i] = values_.next(property.countType.value_or(property.type));
          if (property.countType)
            readList(row_[i], property.type, lists_[i == firstList ? 0 : i == secondList ? 1 : 2]);
        }
        if (!values_.endRow()) break;
        use();
      }
    } catch (const ParseError& error) {
      throw ParseError(values_.line(), fmt::format("{} {}: {}", cited(element.name), done, error.what()));
    }
    if (done == element.count || row_.empty()) return;
    throw ParseError(values_.line(),
                     fmt::format("the file ends after {} of the {} of the element {} that its header counts", done,
                                 element.count, cited(element.name)));
  }

  void readList(double count, PlyType type, std::vector<double>& list) {
    if (!(count >= 0 && count <= static_cast<double>(values_.bytesLeft())) || count != std::floor(count)) {
      throw ParseError(0, fmt::format("the rest of the file cannot hold a list of {} numbers", count));
    }
    list.resize(static_cast<std::size_t>(count));
    for (double& value : list) value = values_.next(type);
  }

  std::uint32_t vertexOf(double number) const {
    if (number >= 0 && number < vertexCount_) {
      if (const auto index = static_cast<std::uint32_t>(number); index == number) return index;
    }
    throw ParseError(0, fmt::format("there is no vertex {}: they are numbered from 0 to {}", number, vertexCount_ - 1));
  }

  void readVertices(const PlyElement& element) {
    const Columns<3> position{{element.find({"x"}), element.find({"y"}), element.find({"z"})}};
    const Columns<3> normal{
        {element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}), element.find({"nz", "normal_z"})}};
    const Columns<2> uv{
        {element.find({"s", "u", "texture_s", "texture_u"}), element.find({"t", "v", "texture_t", "texture_v"})}};
    const ColorColumns color(element);
    if (!position.present()) throw ParseError(0, "its vertices lack the property x, y or z");
    if (color.splats()) draft_.notices.emplace_back("Gaussian splats are drawn as points.");
    Mesh& mesh = draft_.mesh;
    const auto count = static_cast<std::size_t>(element.count);
    const bool floats = header_.order && std::ranges::none_of(element.properties, [](const PlyProperty& property) {
                          return property.type == PlyType::float64 || property.type == PlyType::int32;
                        });
    mesh.positions.reserve(floats ? count : 0);
    draft_.positions.reserve(floats ? 0 : count);
    mesh.normals.reserve(normal.present() ? count : 0);
    mesh.colors.reserve(color.present() ? count : 0);
    std::vector<glm::vec2> uvs;
    forEachRow(element, -1, -1, [&] {
      if (floats) mesh.positions.emplace_back(position.of(row_));
      if (!floats) draft_.positions.push_back(position.of(row_));
      if (normal.present()) mesh.normals.emplace_back(unitOr(normal.of(row_), Vec3(0)));
      if (uv.present()) uvs.push_back(finiteUv(row_[uv.at.x], row_[uv.at.y]));
      if (color.present()) mesh.colors.push_back(color.of(row_));
    });
    if (draft_.polygons.cornerUvs.empty()) mesh.uvs = std::move(uvs);
  }

  void readFaces(const PlyElement& element) {
    const int corners = element.find({"vertex_indices", "vertex_index"}, true);
    const int uvs = element.name == "face" ? element.find({"texcoord", "texcoords"}, true) : -1;
    const int texture = header_.textures.size() > 1 ? element.find({"texnumber"}) : -1;
    const ColorColumns color(element);
    if (corners < 0 && element.count > 0) throw ParseError(0, "its faces lack the list vertex_indices");
    Polygons& polygons = draft_.polygons;
    polygons.corners.reserve(std::min<std::size_t>(3 * element.count, values_.bytesLeft()));
    if (element.name != "face") return forEachRow(element, corners, -1, [&] { addStrips(); });
    forEachRow(element, corners, uvs, [&] {
      const std::size_t size = lists_[0].size();
      if (size > 3) checkCorners(size, 0);
      if (uvs >= 0) addCornerUvs();
      for (const double number : lists_[0]) polygons.corners.push_back(vertexOf(number));
      if (texture >= 0) {
        const bool known = row_[texture] >= 0 && row_[texture] < static_cast<double>(header_.textures.size());
        fillOptional(polygons.materials, polygons.count, polygons.count + 1,
                     known ? static_cast<std::uint32_t>(row_[texture]) : 0, 0);
      }
      if (color.present()) {
        faceColors_.resize(polygons.count);
        faceColors_.push_back(color.of(row_));
      }
      polygons.close(static_cast<std::uint32_t>(size));
    });
  }

  /// A corner shares the entry of the last one at its vertex if it can, so that the vertex is not split.
  void addCornerUvs() {
    Polygons& polygons = draft_.polygons;
    std::vector<glm::vec2>& pool = draft_.mesh.uvs;
    if (lists_[1].size() != 2 * lists_[0].size()) return;
    if (polygons.cornerUvs.empty()) pool.clear();
    polygons.cornerUvs.resize(polygons.corners.size(), kNoIndex);
    lastUvs_.resize(static_cast<std::size_t>(vertexCount_), kNoIndex);
    for (std::size_t i = 0; i < lists_[0].size(); ++i) {
      const glm::vec2 uv = finiteUv(lists_[1][2 * i], lists_[1][2 * i + 1]);
      std::uint32_t& last = lastUvs_[vertexOf(lists_[0][i])];
      if (last == kNoIndex || pool[last] != uv) {
        last = static_cast<std::uint32_t>(pool.size());
        pool.push_back(uv);
      }
      polygons.cornerUvs.push_back(last);
    }
  }

  /// An index of −1 starts a new strip.
  void addStrips() {
    const std::vector<double>& strips = lists_[0];
    for (std::size_t i = 0, start = 0; i < strips.size(); ++i) {
      if (strips[i] == -1) start = i + 1;
      if (i < start + 2) continue;
      const std::size_t odd = (i - start) % 2;
      for (const std::size_t corner : {i - 2 + odd, i - 1 - odd, i})
        draft_.polygons.corners.push_back(vertexOf(strips[corner]));
      draft_.polygons.close(3);
    }
  }

  void readEdges(const PlyElement& element) {
    const Columns<2> ends{{element.find({"vertex1", "v1"}), element.find({"vertex2", "v2"})}};
    forEachRow(element, -1, -1, [&] {
      for (int i = 0; ends.present() && i < 2; ++i) draft_.mesh.lines.push_back(vertexOf(row_[ends.at[i]]));
    });
  }

  /// A few colours become materials. Each of those is a draw, so a scan's many go to the vertices.
  void useFaceColors() {
    constexpr std::size_t kMostMaterials = 256;
    Polygons& polygons = draft_.polygons;
    faceColors_.resize(polygons.count);
    std::map<std::array<float, 3>, std::uint32_t> indices;
    float largest = 0;
    for (std::size_t p = 0; p < polygons.count && indices.size() <= kMostMaterials; ++p) {
      const glm::vec4& color = faceColors_[p];
      largest = std::max({largest, color.x, color.y, color.z});
      polygons.materials.push_back(indices.try_emplace({color.x, color.y, color.z}, indices.size()).first->second);
    }
    if (indices.size() <= kMostMaterials) {
      draft_.materials.resize(indices.size());
      for (const auto& [color, index] : indices) {
        draft_.materials[index].diffuse = glm::min(Vec3(color[0], color[1], color[2]) / colorRange(largest), 1.0);
      }
      return;
    }
    polygons.materials.clear();
    std::vector<glm::vec4>& colors = draft_.mesh.colors;
    colors.resize(static_cast<std::size_t>(vertexCount_), glm::vec4(0));
    for (std::size_t p = 0, corner = 0; p < polygons.count; ++p) {
      for (std::uint32_t left = polygons.sizes.empty() ? 3 : polygons.sizes[p]; left > 0; --left) {
        colors[polygons.corners[corner++]] += faceColors_[p];
      }
    }
    for (glm::vec4& color : colors) color /= std::max(color.w, 1.0F);
    draft_.notices.emplace_back("The faces have many colours, which are blended at their vertices.");
  }

  Values values_;
  const PlyHeader& header_;
  Progress& progress_;
  std::size_t size_;
  double vertexCount_ = 0;
  std::vector<double> row_;
  std::array<std::vector<double>, 3> lists_;  ///< The last takes those that are of no use.
  std::vector<std::uint32_t> lastUvs_;
  std::vector<glm::vec4> faceColors_;
  Draft draft_;
};

Draft readBody(std::string file, const PlyHeader& header, Progress& progress) {
  const std::string_view body = std::string_view(file).substr(header.bytes);
  if (header.order == std::endian::big)
    return BodyReader(BinaryValues<std::endian::big>(body), header, progress).read();
  if (header.order) return BodyReader(BinaryValues<std::endian::little>(body), header, progress).read();
  file.erase(0, header.bytes);
  return BodyReader(TextValues(file, header), header, progress).read();
}

}  // namespace

Model readPly(const Files& files, const std::string& name, Progress& progress) {
  std::string file = decodeText(files.read(name, kMaxModelBytes), name);
  const PlyHeader header = readPlyHeader(file);
  Notices notices;
  TextureSet textures(files, notices);
  std::vector<std::string> images;
  for (std::string reference : header.textures) {
    constexpr std::string_view kOwnName = "<this>";  // As MeshLab writes it.
    const std::string own = lastPart(name);
    if (reference.starts_with(kOwnName)) reference.replace(0, kOwnName.size(), own.substr(0, own.rfind('.')));
    images.push_back(textures.find(reference, {folderPart(name)}));
  }
  Task<void> decoding = startTask([&] { textures.load(progress); });
  Draft draft = readBody(std::move(file), header, progress);
  decoding.get();

  if (!draft.polygons.cornerUvs.empty()) draft.polygons.cornerUvs.resize(draft.polygons.corners.size(), kNoIndex);
  if (!draft.polygons.materials.empty()) draft.polygons.materials.resize(draft.polygons.count);
  for (const std::string& image : images) {
    FileMaterial& material = draft.materials.emplace_back();
    if (!textures[image]) continue;
    if (draft.mesh.uvs.empty() || draft.polygons.count == 0) {
      notices.add("The model has a texture but no texture coordinates.");
      continue;
    }
    material.diffuseMap.texture = textures[image];
    draft.mesh.colors.clear();  // A scan's are a coarser copy of its texture, and would darken it.
  }
  notices.appendTo(draft.notices);
  Model model = finishDraft(std::move(draft), progress);
  textures.appendFilesTo(model.files);
  return model;
}

}  // namespace pinhole
