#include "geometry/skinned_shapes.h"

#include <algorithm>
#include <numbers>

#include "geometry/shape_builder.h"

namespace pinhole {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr Vec3 kX{1, 0, 0};
constexpr Vec3 kY{0, 1, 0};
constexpr Vec3 kZ{0, 0, 1};

using Joint = std::uint16_t;
using Displacement = std::function<Vec3(const Vec3&)>;

glm::dquat turn(const Vec3& axis, double degrees) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

/// 1 at 0, falling smoothly to 0 at ±1.
double bump(double x) {
  return std::abs(x) < 1 ? (1 + std::cos(kPi * x)) / 2 : 0;
}

/// Gathers a model whose first nodes are the joints of its one skin. They are bound unrotated.
class Rig {
 public:
  Rig() {
    model.meshes.clear();
    model.nodes.clear();
    model.skins.resize(1);
  }

  Joint addJoint(std::string name, int parent, const Vec3& place) {
    const auto joint = static_cast<Joint>(places_.size());
    const Trs trs{.translation = parent < 0 ? place : place - places_[parent]};
    model.nodes.push_back({.name = std::move(name), .parent = parent, .parentFromNode = trs.matrix(), .trs = trs});
    model.skins[0].joints.push_back(joint);
    model.skins[0].jointFromMesh.push_back(Trs{.translation = -place}.matrix());
    places_.push_back(place);
    return joint;
  }

  /// Along `axis` the mesh passes from each joint of the chain to the next, within `blend` of that one's place.
  void addMesh(std::string name, Mesh mesh, std::uint32_t material, const std::vector<Joint>& chain, const Vec3& axis,
               double blend) {
    for (const glm::vec3& position : mesh.positions) {
      JointWeights& own = mesh.jointWeights.emplace_back(JointWeights{.joints = {chain[0], 0, 0, 0}});
      for (std::size_t i = 1; i < chain.size(); ++i) {
        const auto share = static_cast<float>(0.5 + glm::dot(Vec3(position) - places_[chain[i]], axis) / (2 * blend));
        if (share > 0) own = {.joints = {chain[i - 1], chain[i], 0, 0}, .weights = {1 - share, share, 0, 0}};
        if (share >= 1) own = {.joints = {chain[i], 0, 0, 0}};
      }
    }
    if (material > 0) mesh.materials.assign(mesh.triangleCount(), material);
    model.nodes.push_back(
        {.name = std::move(name), .mesh = static_cast<std::uint32_t>(model.meshes.size()), .skin = 0});
    model.meshes.push_back(std::move(mesh));
  }

  /// Gives the latest mesh a morph target. Normals go by the inverse transpose of the displacement's derivative.
  void addTarget(std::string name, const Displacement& by) {
    constexpr double kNudge = 1e-4;
    Mesh& mesh = model.meshes.back();
    MorphTarget target{.name = std::move(name), .normals = std::vector<glm::vec3>(mesh.positions.size())};
    for (const glm::vec3& position : mesh.positions) target.positions.emplace_back(by(position));
    for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
      const Vec3 place = mesh.positionAt(corner);
      const Vec3 normal = mesh.normals[mesh.normalIndices()[corner]];
      Mat3 derivative(1);
      for (int i = 0; i < 3; ++i) derivative[i] += (by(place + Mat3(kNudge)[i]) - by(place)) / kNudge;
      target.normals[mesh.corners[corner]] = glm::normalize(normal * glm::inverse(derivative)) - normal;
    }
    mesh.morphTargets.push_back(std::move(target));
    model.nodes.back().morphWeights.push_back(0);
  }

  void beginClip(std::string name, double duration, int spans) {
    model.clips.push_back({.name = std::move(name), .duration = duration});
    spans_ = spans;
  }

  /// Adds a channel to the latest clip. `at` takes the share of the clip that has passed.
  void addChannel(std::size_t node, ChannelPath path, const std::function<std::vector<double>(double)>& at) {
    Clip& clip = model.clips.back();
    Channel& channel = clip.channels.emplace_back(Channel{.node = static_cast<std::uint32_t>(node), .path = path});
    for (int key = 0; key <= spans_; ++key) {
      const double share = static_cast<double>(key) / spans_;
      channel.times.push_back(static_cast<float>(clip.duration * share));
      for (const double number : at(share)) channel.values.push_back(static_cast<float>(number));
    }
  }

  void addTurns(Joint joint, const std::function<glm::dquat(double)>& at) {
    addChannel(joint, ChannelPath::rotation, [&](double share) {
      const glm::dquat q = at(share);
      return std::vector{q.x, q.y, q.z, q.w};
    });
  }

  Model model;

 private:
  std::vector<Vec3> places_;
  int spans_ = 1;
};

/// A part of the figure: round about the line from one end to the other, and closed at both.
struct Limb {
  Vec3 from;
  Vec3 to;
  std::vector<double> radii;  ///< Evenly along it.
  double bluntness = 8;       ///< 2 makes an ellipsoid, and more a capsule.
  double depth = 1;           ///< Its thickness from front to back, as a share of its width.

  Vec3 axis() const { return glm::normalize(to - from); }

  Vec3 pointAt(double u, double v) const {
    const double along = (1 - std::cos(kPi * v)) / 2;
    const double place = along * static_cast<double>(radii.size() - 1);
    const std::size_t i = std::min(static_cast<std::size_t>(place), radii.size() - 2);
    const double radius = glm::mix(radii[i], radii[i + 1], glm::smoothstep(0.0, 1.0, place - static_cast<double>(i))) *
                          std::sqrt(std::max(1 - std::pow(std::abs(2 * along - 1), bluntness), 0.0));
    const Vec3 back = std::abs(axis().z) < 0.5 ? -kZ : -kY;
    return glm::mix(from, to, along) +
           radius * (back * depth * std::cos(2 * kPi * u) + glm::cross(axis(), back) * std::sin(2 * kPi * u));
  }

  Mesh mesh(int detail) const {
    constexpr double kNudge = 1e-4;
    ShapeBuilder builder;
    builder.sheet(std::max(detail / 3, 3), std::max(detail / 2, 4), [&](double u, double v) {
      const Vec3 normal = v == 0 || v == 1 ? axis() * (2 * v - 1)
                                           : glm::cross(pointAt(u + kNudge, v) - pointAt(u - kNudge, v),
                                                        pointAt(u, v + kNudge) - pointAt(u, v - kNudge));
      return ShapePoint{pointAt(u < 1 ? u : 0, v), normal, {u, v}};
    });
    return std::move(builder).finish();
  }
};

Mesh tube(int detail) {
  const int columns = 4 * std::max(detail / 8, 1);
  const auto outward = [](double u) { return Vec3(0, -std::cos(2 * kPi * u), -std::sin(2 * kPi * u)); };
  ShapeBuilder builder;
  builder.sheet(columns, 4 * std::max(detail / 12, 1), [&](double u, double v) {
    return ShapePoint{kX * (4 * v) + outward(u) / 2.0, outward(u), {u, 1.25 * v}};
  });
  for (const double side : {1.0, -1.0}) {
    std::vector<Vec3> rim;
    std::vector<Vec2> uvs;
    for (int i = 0; i < columns; ++i) {
      rim.push_back(kX * (2 + 2 * side) + outward(side * i / columns) / 2.0);
      uvs.push_back(0.5 + Vec2(-side * rim.back().z, rim.back().y) / 4.0);
    }
    builder.polygon(rim, uvs);
  }
  return std::move(builder).finish();
}

/// The joints of the figure's left or right side, which lies towards `x`.
struct Side {
  double x;
  std::string name;
  Joint shoulder = 0, elbow = 0, hip = 0, knee = 0, ankle = 0;
};

struct Skeleton {
  Joint hips = 0, spine = 0, chest = 0, neck = 0;
  std::array<Side, 2> sides{{{.x = 1, .name = "left "}, {.x = -1, .name = "right "}}};
};

Skeleton addSkeleton(Rig& rig) {
  Skeleton s;
  s.hips = rig.addJoint("hips", -1, {0, 0.95, 0});
  s.spine = rig.addJoint("spine", s.hips, {0, 1.13, 0});
  s.chest = rig.addJoint("chest", s.spine, {0, 1.36, 0});
  s.neck = rig.addJoint("neck", s.chest, {0, 1.6, 0});
  rig.addJoint("crown", s.neck, {0, 1.95, 0});
  for (Side& side : s.sides) {
    side.shoulder = rig.addJoint(side.name + "shoulder", s.chest, {0.23 * side.x, 1.48, 0});
    side.elbow = rig.addJoint(side.name + "elbow", side.shoulder, {0.55 * side.x, 1.48, 0});
    rig.addJoint(side.name + "wrist", side.elbow, {0.85 * side.x, 1.48, 0});
    side.hip = rig.addJoint(side.name + "hip", s.hips, {0.11 * side.x, 0.9, 0});
    side.knee = rig.addJoint(side.name + "knee", side.hip, {0.11 * side.x, 0.5, 0});
    side.ankle = rig.addJoint(side.name + "ankle", side.knee, {0.11 * side.x, 0.1, 0});
  }
  return s;
}

void addBody(Rig& rig, const Skeleton& s, int detail) {
  enum : std::uint32_t { kShirt, kSkin, kTrousers, kDark };
  rig.model.materials = {{.name = "shirt", .diffuse = Vec3(0.93, 0.47, 0.18)},
                         {.name = "skin", .diffuse = Vec3(0.9, 0.82, 0.68)},
                         {.name = "trousers", .diffuse = Vec3(0.25, 0.5, 0.85)},
                         {.name = "dark", .diffuse = Vec3(0.2, 0.17, 0.17)}};
  const auto add = [&](std::string name, const Limb& limb, std::uint32_t material, const std::vector<Joint>& chain,
                       int share = 1) {
    rig.addMesh(std::move(name), limb.mesh(detail / share), material, chain, limb.axis(), 0.09);
  };
  add("trunk", {.from = kY * 0.8, .to = kY * 1.62, .radii = {0.25, 0.2, 0.23, 0.26}, .bluntness = 6, .depth = 0.68},
      kShirt, {s.hips, s.spine, s.chest});
  rig.addTarget("stout", [](const Vec3& p) { return Vec3(0.5 * p.x, 0, p.z + 0.05) * bump((p.y - 1.12) / 0.42); });
  rig.addTarget("broad", [](const Vec3& p) { return Vec3(0.4 * p.x, 0, 0.3 * p.z) * bump((p.y - 1.45) / 0.4); });
  add("head", {.from = kY * 1.6, .to = kY * 2.0, .radii = {0.16, 0.18}, .bluntness = 2}, kSkin, {s.neck});
  for (const Side& side : s.sides) {
    const Vec3 mirror(side.x, 1, 1);
    add(side.name + "arm",
        {.from = mirror * Vec3(0.1, 1.48, 0), .to = mirror * Vec3(0.98, 1.48, 0), .radii = {0.09, 0.07, 0.05, 0.06}},
        kSkin, {s.chest, side.shoulder, side.elbow});
    add(side.name + "leg",
        {.from = mirror * Vec3(0.11, 1.02, 0), .to = mirror * Vec3(0.11, 0.04, 0), .radii = {0.11, 0.1, 0.08, 0.065}},
        kTrousers, {s.hips, side.hip, side.knee, side.ankle});
    add(side.name + "foot", {mirror * Vec3(0.11, 0.056, -0.09), mirror * Vec3(0.11, 0.056, 0.23), {0.07, 0.07}, 4, 0.8},
        kDark, {side.ankle}, 2);
    add(side.name + "eye", {mirror * Vec3(0.06, 1.8, 0.155), mirror * Vec3(0.06, 1.87, 0.155), {0.02, 0.02}, 2}, kDark,
        {s.neck}, 3);
  }
}

double wave(double turns) {
  return std::sin(2 * kPi * turns);
}

void addWalk(Rig& rig, const Skeleton& s) {
  rig.beginClip("walk", 1.25, 20);
  rig.addChannel(s.hips, ChannelPath::translation, [](double t) {
    return std::vector{0.0, 0.95 - 0.045 * std::pow(wave(t + 0.25), 2), 0.0};
  });
  rig.addTurns(s.hips, [](double t) { return turn(kY, -6 * wave(t + 0.25)); });
  rig.addTurns(s.spine, [](double t) { return turn(kY, 12 * wave(t + 0.25)); });
  rig.addTurns(s.neck, [](double t) { return turn(kY, -6 * wave(t + 0.25)); });
  for (const Side& side : s.sides) {
    const auto ahead = [&](double t) { return side.x * wave(t + 0.25); };
    const auto lifted = [&](double t) { return std::pow(std::max(-side.x * wave(t + 0.06), 0.0), 2); };
    rig.addTurns(side.hip, [&](double t) { return turn(kX, -23 * ahead(t) - 18 * lifted(t)); });
    rig.addTurns(side.knee, [&](double t) { return turn(kX, 3 + 55 * lifted(t)); });
    rig.addTurns(side.ankle, [&](double t) { return turn(kX, 12 * ahead(t) - 16 * lifted(t)); });
    rig.addTurns(side.shoulder, [&](double t) { return turn(kX, 28 * ahead(t)) * turn(kZ, -74 * side.x); });
    rig.addTurns(side.elbow, [&](double t) { return turn(kY, side.x * (16 * ahead(t) - 30)); });
  }
}

void addWave(Rig& rig, const Skeleton& s) {
  const auto& [left, right] = s.sides;
  rig.beginClip("wave", 2, 24);
  rig.addTurns(s.spine, [](double t) { return turn(kZ, -5 + 3 * wave(t)); });
  rig.addTurns(s.neck, [](double t) { return turn(kZ, 8 + 4 * wave(t)); });
  rig.addTurns(left.shoulder, [](double) { return turn(kZ, -68); });
  rig.addTurns(left.elbow, [](double) { return turn(kY, -20); });
  rig.addTurns(right.shoulder, [](double t) { return turn(kZ, -18 - 6 * wave(2 * t)); });
  rig.addTurns(right.elbow, [](double t) { return turn(kZ, -60 - 28 * wave(2 * t)); });
}

}  // namespace

Model makeArm(int detail) {
  Rig rig;
  rig.model.materials.resize(1);
  const Joint shoulder = rig.addJoint("shoulder", -1, Vec3(0));
  const Joint elbow = rig.addJoint("elbow", shoulder, kX * 2.0);
  rig.addJoint("wrist", elbow, kX * 4.0);
  rig.addMesh("skin", tube(detail), 0, {shoulder, elbow}, kX, 1);
  rig.addTarget("biceps", [](const Vec3& p) { return kY * (0.5 * (p.y + 0.5) * bump(p.x - 1)); });
  rig.addTarget("flat", [](const Vec3& p) { return Vec3(0, -0.6 * p.y, 0.4 * p.z) * bump(p.x - 3); });

  const auto thereAndBack = [](double t) { return 1 - std::abs(2 * t - 1); };
  const auto bend = [&](double t) { return turn(kZ, 90 * thereAndBack(t)); };
  rig.beginClip("bend", 4, 2);
  rig.addTurns(elbow, bend);
  rig.beginClip("twist", 4, 4);
  rig.addTurns(elbow, [&](double t) { return turn(kX, 170 * thereAndBack(t)); });
  rig.beginClip("flex", 4, 2);
  rig.addTurns(elbow, bend);
  rig.addChannel(rig.model.nodes.size() - 1, ChannelPath::weights, [&](double t) {
    return std::vector{thereAndBack(t), 0.0};
  });
  return std::move(rig.model);
}

Model makeFigure(int detail) {
  Rig rig;
  const Skeleton skeleton = addSkeleton(rig);
  addBody(rig, skeleton, detail);
  addWalk(rig, skeleton);
  addWave(rig, skeleton);
  return std::move(rig.model);
}

}  // namespace pinhole
