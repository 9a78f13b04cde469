#include "import/gltf_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "import/codecs.h"
#include "import/gltf_accessor.h"
#include "import/limits.h"
#include "import/text.h"

namespace pinhole {
namespace {

using Indices = std::vector<std::uint32_t>;
using Attributes = std::map<std::string, int>;

/// The vertices that some primitives share. Only the run that they use is read, since exporters may keep those of all
/// meshes in one accessor.
struct VertexRun {
  const tinygltf::Primitive* primitive;
  std::string place;
  MaterialSlot slot;
  std::map<std::string, std::string> decoded;  ///< By attribute, from Draco.
  std::uint32_t first = kNoIndex;
  std::uint32_t end = 0;
  std::uint32_t base = 0;  ///< Where it starts among the mesh's positions.

  std::size_t count() const { return end > first ? end - first : 0; }
};

struct Part {
  std::size_t run;
  int mode;
  std::uint32_t material;
  Indices indices;
};

/// A strip, fan or loop as separate triangles or segments. Leftover indices are dropped.
Indices separated(Indices indices, int mode) {
  const std::size_t count = indices.size();
  Indices result;
  switch (mode) {
    case TINYGLTF_MODE_TRIANGLE_STRIP:
    case TINYGLTF_MODE_TRIANGLE_FAN:
      for (std::size_t i = 0; i + 2 < count; ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
          result.insert(result.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
          result.insert(result.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
      }
      return result;
    case TINYGLTF_MODE_LINE_LOOP:
    case TINYGLTF_MODE_LINE_STRIP:
      for (std::size_t i = 0; count > 1 && i + (mode == TINYGLTF_MODE_LINE_STRIP) < count; ++i) {
        result.insert(result.end(), {indices[i], indices[(i + 1) % count]});
      }
      return result;
    case TINYGLTF_MODE_TRIANGLES: indices.resize(count - count % 3); break;
    case TINYGLTF_MODE_LINE: indices.resize(count - count % 2); break;
    default: break;
  }
  return indices;
}

/// Zero in place of what is not finite.
template <typename Vector>
void makeFinite(std::vector<Vector>& vectors) {
  for (Vector& vector : vectors) {
    if (!glm::all(glm::lessThan(glm::abs(vector), Vector(kMaxCoordinate)))) vector = Vector(0);
  }
}

class MeshReader {
 public:
  MeshReader(const GltfFile& file, int index, std::atomic<std::int64_t>& budget)
      : file_(file), source_(file.json.meshes[index]), place_(placeOf("meshes", index)), budget_(budget) {}

  Draft read(const MaterialSlots& slots) && {
    for (int i = 0; i < std::ssize(source_.primitives); ++i) {
      const tinygltf::Primitive& primitive = source_.primitives[i];
      if (!primitive.attributes.contains("POSITION")) continue;
      addPart(primitive, place_ + placeOf(".primitives", i), slots.at(primitive.material));
    }
    for (VertexRun& run : runs_) {
      run.base = static_cast<std::uint32_t>(vertexCount_);
      vertexCount_ += run.count();
      spend(run.count());
      mesh_.morphTargets.resize(std::max(mesh_.morphTargets.size(), run.primitive->targets.size()));
    }
    checkCount(vertexCount_, "vertices", 0);
    spend(std::uint64_t{vertexCount_} * mesh_.morphTargets.size());
    for (const VertexRun& run : runs_) {
      if (run.count() > 0) readVertices(run);
    }
    finishVertices();
    for (Part& part : parts_) addElements(part);
    return std::move(draft_);
  }

 private:
  void spend(std::uint64_t count) {
    if ((budget_ -= static_cast<std::int64_t>(count)) < 0)
      failAt(place_, "the model's meshes are larger than the limit");
  }

  std::optional<GltfAccessor> attribute(const VertexRun& run, const std::string& name, int least, int most) const {
    const auto found = run.primitive->attributes.find(name);
    if (found == run.primitive->attributes.end()) return std::nullopt;
    std::optional<std::string_view> decoded;
    if (run.decoded.contains(name)) decoded = run.decoded.at(name);
    return GltfAccessor(file_, found->second, run.place + '.' + name, least, most, decoded);
  }

  Indices decodeDracoInto(VertexRun& run, const tinygltf::Value& draco) const {
    std::vector<std::string> names;
    std::vector<DracoAttribute> wanted;
    for (const auto& [name, index] : run.primitive->attributes) {
      const int id = indexOf(memberOf(memberOf(draco, "attributes"), name));
      if (id < 0 || name.starts_with('_')) continue;
      const tinygltf::Accessor& accessor = elementOf(file_.json.accessors, "accessors", index, run.place);
      names.push_back(name);
      wanted.push_back({id, accessor.componentType, tinygltf::GetNumComponentsInType(accessor.type)});
    }
    std::optional<Indices> indices = decodeDraco(file_.view(indexOf(memberOf(draco, "bufferView")), run.place), wanted);
    if (!indices) failAt(run.place, "its Draco data is damaged");
    for (std::size_t i = 0; i < names.size(); ++i) run.decoded[names[i]] = std::move(wanted[i].bytes);
    return std::move(*indices);
  }

  void addPart(const tinygltf::Primitive& primitive, const std::string& place, const MaterialSlot& slot) {
    if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      failAt(place, fmt::format("there is no mode {}", primitive.mode));
    }
    const tinygltf::Value& draco = extensionOf(primitive.extensions, "KHR_draco_mesh_compression");
    const std::size_t apart = draco.IsObject() ? parts_.size() + 1 : 0;
    const auto [shared, added] =
        runIndices_.try_emplace({primitive.attributes, primitive.targets, slot.uvSet, apart}, runs_.size());
    if (added) runs_.push_back({&primitive, place, slot});
    VertexRun& run = runs_[shared->second];
    Part part{shared->second, draco.IsObject() ? TINYGLTF_MODE_TRIANGLES : primitive.mode, slot.index};
    if (draco.IsObject()) part.indices = decodeDracoInto(run, draco);
    const GltfAccessor positions = *attribute(run, "POSITION", 3, 3);
    positions.checkBacked();
    if (draco.IsObject()) {
      spend(part.indices.size());
    } else if (primitive.indices == -1) {
      spend(positions.count());
      part.indices.resize(positions.count());
      std::iota(part.indices.begin(), part.indices.end(), 0U);
    } else {
      const GltfAccessor indices(file_, primitive.indices, place + ".indices", 1, 1);
      indices.checkBacked();
      spend(indices.count());
      part.indices.resize(indices.count());
      indices.read(0, indices.count(), part.indices.data(), 1);
    }
    part.indices = separated(std::move(part.indices), part.mode);
    if (part.indices.empty()) return;
    std::uint32_t highest = 0;
    std::uint32_t lowest = run.first;
    for (const std::uint32_t index : part.indices) {
      lowest = std::min(lowest, index);
      highest = std::max(highest, index);
    }
    if (highest >= positions.count()) {
      failAt(place, fmt::format("there is no vertex {}: the primitive has {}", highest, positions.count()));
    }
    run.first = lowest;
    run.end = std::max(run.end, highest + 1);
    if (slot.textured && !primitive.attributes.contains(fmt::format("TEXCOORD_{}", slot.uvSet))) {
      draft_.notices.emplace_back("The model has a texture but no texture coordinates.");
    }
    parts_.push_back(std::move(part));
  }

  /// Reads the run's part of an array of the mesh, and returns that part. It is empty if there is no accessor.
  template <typename Vector>
  std::span<Vector> readInto(std::vector<Vector>& array, const VertexRun& run,
                             const std::optional<GltfAccessor>& accessor) const {
    if (!accessor) return {};
    array.resize(vertexCount_, Vector(0));
    accessor->read(run.first, run.count(), &array[run.base].x, Vector::length());
    return {&array[run.base], run.count()};
  }

  void readVertices(const VertexRun& run) {
    readInto(mesh_.positions, run, attribute(run, "POSITION", 3, 3));
    readInto(mesh_.normals, run, attribute(run, "NORMAL", 3, 3));
    readInto(mesh_.tangents, run, attribute(run, "TANGENT", 4, 4));
    for (glm::vec2& uv : readInto(mesh_.uvs, run, attribute(run, fmt::format("TEXCOORD_{}", run.slot.uvSet), 2, 2))) {
      uv = finiteUv(uv.x, 1 - uv.y);
    }
    const std::optional<GltfAccessor> colors = attribute(run, "COLOR_0", 3, 4);
    bool translucent = false;
    for (glm::vec4& color : readInto(mesh_.colors, run, colors)) {
      translucent = translucent || (colors->components() == 4 && color.w < 0.99F);
      for (int i = 0; i < 3; ++i) color[i] = std::fmin(std::fmax(color[i], 0.0F), 1.0F);
      color.w = 1;
    }
    if (translucent && run.slot.usesAlpha) draft_.notices.emplace_back("The alpha of vertex colours is not drawn.");
    readJointWeights(run);
    for (int t = 0; t < std::ssize(run.primitive->targets); ++t) {
      MorphTarget& target = mesh_.morphTargets[t];
      for (const auto& [name, index] : run.primitive->targets[t]) {
        if (name != "POSITION" && name != "NORMAL") continue;
        readInto(name == "POSITION" ? target.positions : target.normals, run,
                 std::optional(GltfAccessor(file_, index, run.place + placeOf(".targets", t), 3, 3)));
      }
    }
  }

  /// Of more than four joints to a vertex, the four strongest are kept.
  void readJointWeights(const VertexRun& run) {
    for (int set = 0;; ++set) {
      const auto jointAccessor = attribute(run, fmt::format("JOINTS_{}", set), 4, 4);
      const auto weightAccessor = attribute(run, fmt::format("WEIGHTS_{}", set), 4, 4);
      if (!jointAccessor || !weightAccessor) return;
      if (set == 1) draft_.notices.emplace_back("Each vertex follows only its four strongest joints.");
      std::vector<glm::vec4> joints(run.count());
      std::vector<glm::vec4> weights(run.count());
      jointAccessor->read(run.first, run.count(), &joints[0].x, 4);
      weightAccessor->read(run.first, run.count(), &weights[0].x, 4);
      mesh_.jointWeights.resize(vertexCount_, {.weights = glm::vec4(0)});
      for (std::size_t v = 0; v < run.count(); ++v) {
        JointWeights& kept = mesh_.jointWeights[run.base + v];
        for (int i = 0; i < 4; ++i) {
          int weakest = i;
          for (int k = 0; set > 0 && k < 4; ++k) weakest = kept.weights[k] < kept.weights[weakest] ? k : weakest;
          if (!(weights[v][i] > kept.weights[weakest] && joints[v][i] >= 0)) continue;
          kept.joints[weakest] = static_cast<std::uint16_t>(std::min(joints[v][i], 65535.0F));
          kept.weights[weakest] = std::min(weights[v][i], 1e6F);
        }
      }
    }
  }

  void finishVertices() {
    makeFinite(mesh_.tangents);
    for (JointWeights& vertex : mesh_.jointWeights) {
      const float sum = vertex.weights.x + vertex.weights.y + vertex.weights.z + vertex.weights.w;
      vertex = sum > 0 ? JointWeights{vertex.joints, vertex.weights / sum} : JointWeights();
    }
    const tinygltf::Value& names = memberOf(source_.extras, "targetNames");
    for (std::size_t t = 0; t < mesh_.morphTargets.size(); ++t) {
      MorphTarget& target = mesh_.morphTargets[t];
      if (t < names.ArrayLen()) target.name = names.Get(static_cast<int>(t)).Get<std::string>();
      target.positions.resize(vertexCount_, glm::vec3(0));
      makeFinite(target.positions);
      makeFinite(target.normals);
    }
  }

  void addElements(Part& part) {
    const VertexRun& run = runs_[part.run];
    if (const std::uint32_t shift = run.base - run.first; shift != 0) {
      for (std::uint32_t& index : part.indices) index += shift;
    }
    Polygons& polygons = draft_.polygons;
    const std::size_t corners = part.mode >= TINYGLTF_MODE_TRIANGLES ? 3 : part.mode == TINYGLTF_MODE_POINTS ? 1 : 2;
    Indices& into = corners == 3 ? polygons.corners : corners == 2 ? mesh_.lines : mesh_.points;
    const std::size_t begin = into.size() / corners;
    const std::size_t end = begin + part.indices.size() / corners;
    checkCount(end, corners == 3 ? "triangles" : corners == 2 ? "lines" : "points", 0);
    fillOptional(corners == 3   ? polygons.materials
                 : corners == 2 ? mesh_.lineMaterials
                                : mesh_.pointMaterials,
                 begin, end, part.material, 0);
    if (corners == 3) {
      const bool flat = !run.primitive->attributes.contains("NORMAL");  // As the specification asks.
      fillOptional(polygons.smoothing, begin, end, flat ? 0 : kNoIndex, kNoIndex);
      polygons.count = end;
    }
    if (into.empty()) {
      into = std::move(part.indices);
    } else {
      into.insert(into.end(), part.indices.begin(), part.indices.end());
    }
  }

  const GltfFile& file_;
  const tinygltf::Mesh& source_;
  std::string place_;
  std::atomic<std::int64_t>& budget_;
  std::vector<VertexRun> runs_;
  std::map<std::tuple<Attributes, std::vector<Attributes>, int, std::size_t>, std::size_t> runIndices_;
  std::vector<Part> parts_;
  std::size_t vertexCount_ = 0;
  Draft draft_;
  Mesh& mesh_ = draft_.mesh;
};

}  // namespace

Draft readGltfMesh(const GltfFile& file, int index, const MaterialSlots& slots, std::atomic<std::int64_t>& budget) {
  return MeshReader(file, index, budget).read(slots);
}

}  // namespace pinhole
