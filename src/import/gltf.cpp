// Makes a model of a glTF file's default scene: its nodes, with their meshes, skins, cameras and clips.

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "geometry/parallel.h"
#include "import/formats.h"
#include "import/gltf_accessor.h"
#include "import/gltf_materials.h"
#include "import/limits.h"
#include "import/text.h"
#include "platform/executor.h"

namespace pinhole {
namespace {

/// Throws ParseError unless there are `count` numbers, or none.
bool hasNumbers(const std::vector<double>& numbers, std::size_t count, const std::string& place, const char* name) {
  if (!numbers.empty() && numbers.size() != count)
    failAt(place, fmt::format("its {} must have {} numbers", name, count));
  if (!std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= kMaxCoordinate; })) {
    failAt(place, fmt::format("its {} is beyond the limit of ±{:g}", name, kMaxCoordinate));
  }
  return !numbers.empty();
}

glm::dquat unitQuaternion(const Vec4& xyzw) {
  return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

/// For a node that a clip moves, although the file gives it a matrix.
Trs factorsOf(const Mat4& matrix) {
  Trs trs{.translation = Vec3(matrix[3])};
  Mat3 axes(matrix);
  const double sign = glm::determinant(axes) < 0 ? -1 : 1;
  for (int i = 0; i < 3; ++i) {
    trs.scale[i] = sign * glm::length(axes[i]);
    axes[i] = unitOr(sign * axes[i], Mat3(1)[i]);
  }
  trs.rotation = glm::normalize(glm::quat_cast(axes));
  return trs;
}

Node nodeOf(const tinygltf::Node& source, const std::string& place) {
  Node node{.name = source.name};
  if (hasNumbers(source.matrix, 16, place, "matrix")) {
    node.parentFromNode = glm::make_mat4(source.matrix.data());
    return node;
  }
  Trs& trs = node.trs.emplace();
  if (hasNumbers(source.translation, 3, place, "translation"))
    trs.translation = glm::make_vec3(source.translation.data());
  if (hasNumbers(source.rotation, 4, place, "rotation"))
    trs.rotation = unitQuaternion(glm::make_vec4(source.rotation.data()));
  if (hasNumbers(source.scale, 3, place, "scale")) trs.scale = glm::make_vec3(source.scale.data());
  node.parentFromNode = trs.matrix();
  return node;
}

class GltfReader {
 public:
  GltfReader(const Files& files, const std::string& name, Progress& progress)
      : file_(files, name, progress), materials_(file_, files, name), progress_(progress) {}

  Model read() && {
    progress_.reach(0.2);
    findParents();
    addScene();
    for (const int mesh : meshSources_) {
      for (const tinygltf::Primitive& primitive : json_.meshes[mesh].primitives) {
        materials_.use(primitive.material, placeOf("meshes", mesh));
      }
    }
    Task<void> decoding = startTask([&] { materials_.load(progress_); });
    readMeshes();
    for (std::size_t node = 0; node < nodeSources_.size(); ++node) finishNode(node);  // Skins add joints meanwhile.
    checkWhatIsDrawn();
    for (int i = 0; i < std::ssize(json_.animations); ++i) addClip(i);
    decoding.get();
    model_.files = file_.bufferFiles;
    for (const std::string& notice : file_.notices) note(notice);
    materials_.moveTo(model_);
    return std::move(model_);
  }

 private:
  void note(const std::string& notice) {
    if (std::ranges::count(model_.notices, notice) == 0) model_.notices.push_back(notice);
  }

  void findParents() {
    for (int node = 0; node < std::ssize(json_.nodes); ++node) {
      for (const int child : json_.nodes[node].children) {
        elementOf(json_.nodes, "nodes", child, placeOf("nodes", node));
        if (parents_[child] != -1) failAt(placeOf("nodes", child), "it has two parents");
        parents_[child] = node;
      }
    }
  }

  /// A file with no scene shows all its nodes, and one with no nodes all its meshes.
  void addScene() {
    if (!json_.scenes.empty()) {
      const int index = std::max(json_.defaultScene, 0);
      for (const int root : elementOf(json_.scenes, "scenes", index, "scene").nodes) {
        elementOf(json_.nodes, "nodes", root, placeOf("scenes", index));
        if (placed_[root] == kNoIndex) addTree(root, true);
      }
      if (json_.scenes.size() > 1)
        note(fmt::format("The file has {} scenes. Its default one is shown.", json_.scenes.size()));
      return;
    }
    for (int node = 0; node < std::ssize(json_.nodes); ++node) {
      if (parents_[node] == -1) addTree(node, true);
    }
    for (int mesh = 0; json_.nodes.empty() && mesh < std::ssize(json_.meshes); ++mesh) {
      addNode({.name = json_.meshes[mesh].name, .mesh = meshIndexOf(mesh, "")}, -1);
    }
  }

  /// `source` is the file's node that gives it a skin and morph weights, or −1.
  int addNode(Node node, int source) {
    if (model_.nodes.size() == kMaxNodes) throw ParseError(0, fmt::format("it has more than {} nodes", kMaxNodes));
    model_.nodes.push_back(std::move(node));
    nodeSources_.push_back(source);
    return static_cast<int>(model_.nodes.size() - 1);
  }

  std::uint32_t meshIndexOf(int mesh, const std::string& user) {
    elementOf(json_.meshes, "meshes", mesh, user);
    const auto [entry, added] = meshIndices_.try_emplace(mesh, static_cast<std::uint32_t>(meshSources_.size()));
    if (added) meshSources_.push_back(mesh);
    return entry->second;
  }

  /// Adds a node and all below it, depth first. Nodes that are not `shown` are there as joints only.
  void addTree(int root, bool shown) {
    for (std::vector<std::pair<int, int>> waiting{{root, -1}}; !waiting.empty();) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& source = json_.nodes[index];
      const std::string place = placeOf("nodes", index);
      if (placed_[index] != kNoIndex && !shown) continue;
      if (placed_[index] != kNoIndex) failAt(place, "it is its own ancestor, or is in the scene twice");
      Node node = nodeOf(source, place);
      node.parent = parent;
      if (shown && source.mesh != -1) node.mesh = meshIndexOf(source.mesh, place);
      const int added = addNode(std::move(node), index);
      placed_[index] = added;
      if (shown && source.camera != -1) addCamera(elementOf(json_.cameras, "cameras", source.camera, place), added);
      addInstances(added, memberOf(extensionOf(source.extensions, "EXT_mesh_gpu_instancing"), "attributes"), place);
      for (auto child = source.children.rbegin(); child != source.children.rend(); ++child)
        waiting.emplace_back(*child, added);
    }
  }

  /// Each instance becomes a child of the node, and has its mesh.
  void addInstances(int parent, const tinygltf::Value& attributes, const std::string& place) {
    if (!attributes.IsObject() || !model_.nodes[parent].mesh) return;
    std::size_t count = kMaxNodes;
    const auto numbers = [&](const char* name, int width) {
      if (!attributes.Has(name)) return std::vector<float>();
      const GltfAccessor accessor(file_, indexOf(attributes.Get(name)), place, width, width);
      count = std::min(count, accessor.count());
      return accessor.finiteNumbers();
    };
    const std::vector<float> moves = numbers("TRANSLATION", 3), turns = numbers("ROTATION", 4),
                             scales = numbers("SCALE", 3);
    if (moves.empty() && turns.empty() && scales.empty()) return;
    const std::optional<std::uint32_t> mesh = std::exchange(model_.nodes[parent].mesh, std::nullopt);
    for (std::size_t i = 0; i < count; ++i) {
      Trs trs;
      if (!moves.empty()) trs.translation = glm::make_vec3(&moves[3 * i]);
      if (!turns.empty()) trs.rotation = unitQuaternion(glm::make_vec4(&turns[4 * i]));
      if (!scales.empty()) trs.scale = glm::make_vec3(&scales[3 * i]);
      addNode({.name = fmt::format("instance {}", i + 1),
               .parent = parent,
               .parentFromNode = trs.matrix(),
               .trs = trs,
               .mesh = mesh},
              -1);
    }
  }

  void addCamera(const tinygltf::Camera& source, int node) {
    FileCamera camera{.name = source.name.empty() ? model_.nodes[node].name : source.name,
                      .node = static_cast<std::uint32_t>(node),
                      .orthographic = source.type == "orthographic"};
    if (camera.orthographic) {
      camera.height = 2 * std::abs(source.orthographic.ymag);
      camera.aspect = std::abs(source.orthographic.xmag / source.orthographic.ymag);
      camera.nearPlane = source.orthographic.znear;
      camera.farPlane = source.orthographic.zfar;
    } else {
      camera.fovy = glm::degrees(source.perspective.yfov);
      if (source.perspective.aspectRatio > 0) camera.aspect = source.perspective.aspectRatio;
      camera.nearPlane = source.perspective.znear;
      if (source.perspective.zfar > 0) camera.farPlane = source.perspective.zfar;
    }
    if (camera.fovy > 0 && camera.fovy < 180 && std::isnormal(camera.height) &&
        std::isnormal(camera.aspect.value_or(1)) && camera.nearPlane >= 0 &&
        camera.farPlane.value_or(kMaxCoordinate) > camera.nearPlane) {
      model_.cameras.push_back(std::move(camera));
    } else {
      note("A camera whose numbers make no view is left out.");
    }
  }

  void readMeshes() {
    model_.meshes.resize(meshSources_.size());
    std::vector<std::vector<std::string>> notices(meshSources_.size());
    std::atomic<std::int64_t> budget = 4 * kMaxElements;
    std::atomic<std::size_t> done = 0;
    eachInParallel(meshSources_.size(), [&](std::size_t i) {
      Draft draft = readGltfMesh(file_, meshSources_[i], materials_.slots(), budget);
      draft.keepsOrigin = true;
      if (!draft.mesh.positions.empty()) model_.meshes[i] = finishMesh(draft);
      notices[i] = std::move(draft.notices);
      progress_.reach(0.2 + 0.7 * static_cast<double>(++done) / static_cast<double>(meshSources_.size()));
    });
    for (const std::vector<std::string>& some : notices) {
      for (const std::string& notice : some) note(notice);
    }
    // A mesh with nothing to draw is no node's, and goes.
    std::vector<std::optional<std::uint32_t>> kept;
    std::uint32_t count = 0;
    for (const Mesh& mesh : model_.meshes) kept.push_back(mesh.bounds.empty() ? std::nullopt : std::optional(count++));
    std::erase_if(model_.meshes, [](const Mesh& mesh) { return mesh.bounds.empty(); });
    for (Node& node : model_.nodes) node.mesh = node.mesh ? kept[*node.mesh] : std::nullopt;
  }

  /// Gives a node that has a mesh its morph weights and skin.
  void finishNode(std::size_t index) {
    if (!model_.nodes[index].mesh) return;
    const Mesh& mesh = model_.meshes[*model_.nodes[index].mesh];
    std::vector<double> weights;
    if (nodeSources_[index] != -1) {
      const tinygltf::Node& source = json_.nodes[nodeSources_[index]];
      const std::string place = placeOf("nodes", nodeSources_[index]);
      weights = source.weights.empty() ? json_.meshes[source.mesh].weights : source.weights;
      hasNumbers(weights, weights.size(), place, "morph weight");
      if (source.skin != -1 && !mesh.jointWeights.empty()) {
        const std::uint32_t skin = skinIndexOf(source.skin, place);
        model_.nodes[index].skin = skin;
        if (checkedSkins_.emplace(&mesh, skin).second) checkJoints(mesh, model_.skins[skin], place);
      }
    }
    weights.resize(mesh.morphTargets.size());
    model_.nodes[index].morphWeights = std::move(weights);
  }

  static void checkJoints(const Mesh& mesh, const Skin& skin, const std::string& place) {
    for (const JointWeights& vertex : mesh.jointWeights) {
      const std::size_t last = std::max({vertex.joints.x, vertex.joints.y, vertex.joints.z, vertex.joints.w});
      if (last < skin.joints.size()) continue;
      failAt(place, fmt::format("its mesh names joint {}, but its skin has {}", last, skin.joints.size()));
    }
  }

  std::uint32_t skinIndexOf(int index, const std::string& user) {
    const tinygltf::Skin& source = elementOf(json_.skins, "skins", index, user);
    const auto [entry, added] = skinIndices_.try_emplace(index, static_cast<std::uint32_t>(model_.skins.size()));
    if (!added) return entry->second;
    const std::string place = placeOf("skins", index);
    Skin skin{.name = source.name, .jointFromMesh = std::vector<Mat4>(source.joints.size(), Mat4(1))};
    for (const int joint : source.joints) {
      elementOf(json_.nodes, "nodes", joint, place);
      int top = joint;  // The top of its tree, if that is outside the scene.
      for (std::size_t steps = 0; placed_[joint] == kNoIndex && parents_[top] != -1; ++steps, top = parents_[top]) {
        if (steps > parents_.size()) failAt(placeOf("nodes", top), "it is its own ancestor");
      }
      if (placed_[joint] == kNoIndex) addTree(top, false);
      skin.joints.push_back(placed_[joint]);
    }
    if (source.inverseBindMatrices != -1) {
      const GltfAccessor accessor(file_, source.inverseBindMatrices, place, 16, 16);
      accessor.checkCountAtLeast(skin.joints.size());
      const std::vector<float> numbers = accessor.finiteNumbers();
      for (std::size_t i = 0; i < skin.joints.size(); ++i) skin.jointFromMesh[i] = glm::make_mat4(&numbers[16 * i]);
    }
    model_.skins.push_back(std::move(skin));
    return entry->second;
  }

  void checkWhatIsDrawn() const {
    if (model_.meshes.empty()) throw ParseError(0, "its scene has nothing to draw");
    std::vector<Mat4> frames;
    std::uint64_t elements = 0;
    for (const Node& node : model_.nodes) {
      frames.push_back(node.parent < 0 ? node.parentFromNode : frames[node.parent] * node.parentFromNode);
      for (int i = 0; i < 4; ++i) {
        if (glm::length(frames.back()[i]) <= kMaxCoordinate) continue;
        throw ParseError(0, fmt::format("the transform of the node {} is beyond the limit", cited(node.name)));
      }
      if (!node.mesh) continue;
      const Mesh& mesh = model_.meshes[*node.mesh];
      elements += mesh.triangleCount() + mesh.lines.size() / 2 + mesh.points.size();
    }
    checkCount(elements, "triangles, lines and points in all its instances", 0);
  }

  void addClip(int index) {
    const tinygltf::Animation& source = json_.animations[index];
    const std::string place = placeOf("animations", index);
    Clip clip{.name = source.name};
    for (const tinygltf::AnimationChannel& channel : source.channels) {
      progress_.stopIfCancelled();
      constexpr std::array<std::string_view, 4> kPaths{"translation", "rotation", "scale", "weights"};
      const auto path = std::ranges::find(kPaths, channel.target_path) - kPaths.begin();
      if (path == std::ssize(kPaths)) continue;
      elementOf(json_.nodes, "nodes", channel.target_node, place);
      const std::uint32_t node = placed_[channel.target_node];
      if (node == kNoIndex || (kPaths[path] == "weights" && model_.nodes[node].morphWeights.empty())) continue;
      clip.channels.push_back({.node = node, .path = static_cast<ChannelPath>(path)});
      readKeys(clip.channels.back(), elementOf(source.samplers, "samplers", channel.sampler, place),
               place + placeOf(".samplers", channel.sampler));
      clip.duration = std::max<double>(clip.duration, clip.channels.back().times.back());
    }
    if (!clip.channels.empty()) model_.clips.push_back(std::move(clip));
  }

  void readKeys(Channel& channel, const tinygltf::AnimationSampler& sampler, const std::string& place) {
    Node& node = model_.nodes[channel.node];
    const bool weights = channel.path == ChannelPath::weights;
    if (!weights && !node.trs) node.trs = factorsOf(node.parentFromNode);
    if (sampler.interpolation == "STEP") channel.interpolation = KeyInterpolation::step;
    if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = KeyInterpolation::cubicSpline;
    const int components = weights ? 1 : channel.path == ChannelPath::rotation ? 4 : 3;
    channel.times = GltfAccessor(file_, sampler.input, place, 1, 1).finiteNumbers();
    channel.values = GltfAccessor(file_, sampler.output, place, components, components).finiteNumbers();
    if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) failAt(place, "its times must rise");
    const std::uint64_t needed = std::uint64_t{channel.times.size()} *
                                 (weights ? node.morphWeights.size() : components) *
                                 (channel.interpolation == KeyInterpolation::cubicSpline ? 3 : 1);
    if (channel.values.size() != needed) {
      failAt(place, fmt::format("it has {} numbers, where its times need {}", channel.values.size(), needed));
    }
    checkCount(keyNumbers_ += needed, "numbers in keyframes", 0);
  }

  const GltfFile file_;
  const tinygltf::Model& json_ = file_.json;
  GltfMaterials materials_;
  Progress& progress_;
  Model model_{.meshes = {}, .nodes = {}, .physicallyBased = true};
  std::vector<int> parents_ = std::vector<int>(json_.nodes.size(), -1);
  /// For each of the file's nodes, the model's.
  std::vector<std::uint32_t> placed_ = std::vector<std::uint32_t>(json_.nodes.size(), kNoIndex);
  std::vector<int> nodeSources_;
  std::vector<int> meshSources_;
  std::map<int, std::uint32_t> meshIndices_;
  std::map<int, std::uint32_t> skinIndices_;
  std::set<std::pair<const Mesh*, std::uint32_t>> checkedSkins_;
  std::uint64_t keyNumbers_ = 0;
};

}  // namespace

Model readGltf(const Files& files, const std::string& name, Progress& progress) {
  return GltfReader(files, name, progress).read();
}

}  // namespace pinhole
