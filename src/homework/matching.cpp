#include "homework/matching.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/clips.h"
#include "scene/titles.h"

namespace pinhole {

namespace {

using Result = Verdict::Result;

/// How far a vertex may be from its place, as a share of the picture's height.
constexpr double kTolerance = 0.02;
// What else may be off, for each unit of that.
constexpr double kLightRadians = 4.5;  // About 5°.
constexpr double kNormalRadians = 12;
constexpr double kOtherValues = 2.5;

constexpr std::size_t kMostSamples = 400;
constexpr std::size_t kLongestAnswer = 8000;

/// A vertex as the picture shows it.
struct Seen {
  bool inFront = false;  ///< Of EYE.
  Vec2 place{0};         ///< From the picture's middle, in heights of the picture.
  double depth = 0;      ///< In NDC.
  Vec3 normal{0};        ///< In camera space.
  Vec2 shadow{0};        ///< The place of its planar shadow.
  Vec2 uv{0};            ///< Where a texture shows it.
};

std::vector<Seen> verticesOf(const Frame& frame, const Instance& instance) {
  const Mat4 clipFromWorld = frame.camera.clipFromWorld();
  const Mat3 cameraFromNormal = Mat3(frame.camera.cameraFromWorld) * instance.normalMatrix;
  const auto placeOf = [&](const Vec4& clip) {
    return clip.w > 0 ? Vec2(clip.x * frame.camera.aspect, clip.y) / (2 * clip.w) : Vec2(0);
  };
  const Surface& surface = *instance.surface;
  const bool textured = surface.uvs.size() == surface.positions.size() &&
                        std::ranges::any_of(instance.materials, [](const auto& m) { return m.texture != nullptr; });
  std::vector<Seen> all(surface.positions.size());
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const PosedVertex vertex = instance.posed(i);
    const Vec4 world = instance.worldFromObject * Vec4(vertex.position, 1);
    const Vec4 clip = clipFromWorld * world;
    all[i] = {.inFront = clip.w > 0,
              .place = placeOf(clip),
              .depth = clip.w > 0 ? clip.z / clip.w : 0,
              .normal = unitOr(cameraFromNormal * vertex.normal, Vec3(0)),
              .shadow = frame.shadow ? placeOf(clipFromWorld * frame.shadow->matrix * world) : Vec2(0),
              .uv = textured ? Vec2(surface.uvs[i]) : Vec2(0)};
  }
  return all;
}

/// Far outside the picture, small changes move a place a long way.
double distanceOnScreen(const Vec2& a, const Vec2& b) {
  return glm::distance(a, b) / std::max(1.0, glm::dot(a, a));
}

/// Whether each vertex that one picture shows has its like in the other. It need not be the same vertex, so a cube
/// that is turned by a right angle matches.
bool isCoveredBy(const std::vector<Seen>& these, const std::vector<Seen>& those, double tolerance) {
  for (std::size_t i = 0; i < these.size(); i += 1 + these.size() / kMostSamples) {
    const Seen& own = these[i];
    if (!own.inFront || std::abs(own.depth) > 1) continue;
    const auto isAlike = [&](const Seen& other) {
      return other.inFront && distanceOnScreen(own.place, other.place) <= tolerance &&
             std::abs(other.depth) <= 1 + tolerance && distanceOnScreen(own.shadow, other.shadow) <= tolerance &&
             glm::distance(own.normal, other.normal) <= kNormalRadians * tolerance &&
             glm::distance(own.uv, other.uv) <= tolerance;
    };
    if ((i >= those.size() || !isAlike(those[i])) && std::ranges::none_of(those, isAlike)) return false;
  }
  return true;
}

bool isLitAlike(const Frame& a, const Frame& b, double tolerance) {
  for (std::size_t i = 0; i < a.lights.size(); ++i) {
    for (const Instance& instance : b.instances) {
      if (instance.object == kGroundObject) continue;
      for (const Vec3& corner : instance.bounds.corners()) {
        const Vec3 point = glm::mix(instance.bounds.center(), corner, 0.5);
        const auto wayTo = [&](const Vec4& light) { return unitOr(Vec3(light) - point * light.w, Vec3(0)); };
        if (glm::distance(wayTo(a.lights[i].position), wayTo(b.lights[i].position)) > kLightRadians * tolerance)
          return false;
      }
    }
  }
  return true;
}

bool placesLight(std::string_view key) {
  return key.starts_with("lights.") && (key.ends_with(".position") || key.ends_with(".type"));
}

bool placesVertices(std::string_view key) {
  const bool isMaterial = key.find(".material.") != std::string_view::npos;
  return key.starts_with("camera.") || (key.starts_with("objects.") && !isMaterial) || key == "animation.time" ||
         key.starts_with("slerp.");
}

/// For a key that moves nothing, such as a colour.
bool areAlike(const Value& a, const Value& b, double tolerance) {
  if (!std::holds_alternative<Vec4>(a) || !std::holds_alternative<Vec4>(b)) return a == b;
  const Vec4& wanted = std::get<Vec4>(b);
  const Vec4 allowed = glm::max(glm::abs(wanted), 1.0) * (kOtherValues * tolerance);
  return glm::all(glm::lessThanEqual(glm::abs(std::get<Vec4>(a) - wanted), allowed));
}

/// In words that do not give the settings away.
std::string wayOff(const std::vector<Seen>& own, const std::vector<Seen>& wanted, double tolerance) {
  const auto boxOf = [](const std::vector<Seen>& vertices) {
    Bounds box;
    for (const Seen& vertex : vertices) {
      if (vertex.inFront) box.add(Vec3(vertex.place, 0));
    }
    return box;
  };
  const Bounds a = boxOf(own);
  const Bounds b = boxOf(wanted);
  if (a.empty() || b.empty()) return a.empty() ? "is behind the camera" : "should be out of sight";
  const Vec3 shift = a.center() - b.center();
  const double growth = a.radius() - b.radius();
  const double worst = std::max({std::abs(shift.x), std::abs(shift.y), std::abs(growth)});
  if (worst < tolerance) return "is about in its place, but is turned, shaped, cut or shadowed otherwise";
  if (worst == std::abs(growth)) return growth > 0 ? "looks too large" : "looks too small";
  if (worst == std::abs(shift.x)) return shift.x > 0 ? "is too far right" : "is too far left";
  return shift.y > 0 ? "is too high" : "is too low";
}

/// Names the first of an instance's joints that the student moves and that is off; empty if there is none.
std::string jointOff(const Scene& scene, const Problem& problem, const Instance& instance, double tolerance) {
  const std::vector<NodePose>& poses = problem.frame->scene.objects[instance.object].pose;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (poses[i].node >= std::ssize(instance.model->nodes)) continue;
    for (const auto& [member, verb] : {std::pair("rotation", "turned"), std::pair("position", "moved")}) {
      const std::string key = fmt::format("objects.{}.pose.{}.{}", instance.object, i, member);
      // A joint's error grows along the limb, so it shows sooner than another value's.
      if (problem.exercise.isMatched(key) &&
          !areAlike(getValue(scene, key), getValue(problem.frame->scene, key), tolerance / 4))
        return fmt::format("The {} is not {} as in the target.", titleOfNode(*instance.model, poses[i].node), verb);
    }
  }
  return {};
}

/// What tells a scene's picture from the target's; empty if nothing does.
std::string mismatchOf(const Scene& scene, const Problem& problem, Assets& assets) {
  const Exercise& exercise = problem.exercise;
  const double tolerance = exercise.tolerance.value_or(kTolerance);
  const Frame& target = *problem.frame;
  const Frame frame = exerciseFrameOf(scene, assets);
  if (frame.instances.size() != target.instances.size()) return "Other objects show than in the target.";
  if (std::ranges::any_of(exercise.match, placesLight) && !isLitAlike(frame, target, tolerance))
    return "The light comes from another direction than in the target.";
  for (std::size_t i = 0; i < target.instances.size(); ++i) {
    const int object = target.instances[i].object;
    if (object == kGroundObject) continue;
    const std::vector<Seen> own = verticesOf(frame, frame.instances[i]);
    const std::vector<Seen> wanted = verticesOf(target, target.instances[i]);
    if (isCoveredBy(wanted, own, tolerance) && isCoveredBy(own, wanted, tolerance)) continue;
    if (std::string joint = jointOff(scene, problem, target.instances[i], tolerance); !joint.empty()) return joint;
    return fmt::format("The {} {}.", titleOf(scene.objects[object]), wayOff(own, wanted, tolerance));
  }
  for (const std::string& key : exercise.match) {
    // With no objects there is no geometry to judge by.
    if (target.bounds.radius() > 0 && (placesVertices(key) || placesLight(key))) continue;
    if (!areAlike(getValue(scene, key), getValue(target.scene, key), tolerance))
      return fmt::format("{} is not as in the target.", titleOfKey(scene, key));
  }
  return {};
}

/// Whether the picture would match if one setting were changed in that way.
bool matchesWith(const Scene& scene, const Problem& problem, Assets& assets, Value (*change)(const Value&)) {
  return std::ranges::any_of(problem.exercise.match, [&](const std::string& key) {
    try {
      return mismatchOf(patched(scene, {{key, change(getValue(scene, key))}}), problem, assets).empty();
    } catch (const BadValue&) {
      return false;
    }
  });
}

Value negated(const Value& value) {
  return std::holds_alternative<Vec4>(value) ? Value(-std::get<Vec4>(value)) : value;
}

Value transposed(const Value& value) {
  return std::holds_alternative<Mat4>(value) ? Value(glm::transpose(std::get<Mat4>(value))) : value;
}

}  // namespace

std::string settingsOf(const Exercise& exercise, const Scene& scene) {
  std::string text;
  forEachValue(scene, [&](const std::string& key, const Field& field, const Value& value) {
    if (field.isValue() && exercise.isMatched(key)) text += (text.empty() ? "" : "; ") + formatAssignment({key, value});
  });
  return text;
}

Scene withSettings(const Problem& problem, std::string_view answer) {
  if (answer.size() > kLongestAnswer) throw BadValue("it is too long");
  const Patch settings = parsePatch(answer);
  for (const Assignment& setting : settings) {
    // A source would have the marker open a file of the student's choosing.
    if (!problem.exercise.isMatched(setting.key) ||
        (fieldOf(setting.key).type == FieldType::source && isFileSource(std::get<std::string>(setting.value)))) {
      throw BadValue(fmt::format("{} is not for the student to set", setting.key));
    }
  }
  return patched(problem.scene, settings);
}

Verdict judgeMatch(const Problem& problem, const std::string& answer, Assets& assets) {
  const Scene scene = withSettings(problem, answer);
  const std::string mismatch = mismatchOf(scene, problem, assets);
  if (mismatch.empty()) return {.result = Result::right};
  if (matchesWith(scene, problem, assets, transposed))
    return {Result::wrong, "transposed", "The matrix is transposed: its rows are where its columns belong."};
  if (matchesWith(scene, problem, assets, negated))
    return {Result::wrong, "the opposite sign", "One setting has the right size and the opposite sign."};
  return {.result = Result::wrong, .explanation = mismatch};
}

}  // namespace pinhole
