#include "homework/mistakes.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "pipeline/trace.h"

// Most mistakes are made in the frame's matrices or in the scene, and the readout then works the answer out from those.
// So one wrong view matrix also explains a wrong vertex in camera, clip or window space.

namespace pinhole {

namespace {

constexpr Mistake kTransposed{
    "transposed", "A matrix is transposed: its rows are where its columns belong. Vectors are columns here."};
constexpr Mistake kOrder{"factors in the wrong order",
                         "The factors are in the wrong order. The one that acts first stands on the right."};
constexpr Mistake kEyeNotNegated{"EYE not negated",
                                 "EYE is not negated. The world moves by −EYE, so that EYE comes to the origin."};
constexpr Mistake kRadians{"radians", "Degrees and radians are mixed up. All angles here are in degrees."};
constexpr Mistake kViewFlip{"the z-flip",
                            "The z axis is flipped. The camera looks down −n, and n points from AT to EYE."};
constexpr Mistake kProjectionFlip{
    "the z-flip", "The z-flip is missing or doubled. The camera looks down −z, and the near plane goes to −1."};
constexpr Mistake kNoDivide{"no divide", "The divide by w is missing."};
constexpr Mistake kNaiveNormal{"L for its inverse transpose",
                               "This uses L for L⁻ᵀ. Under an uneven scale, L tilts a normal off its surface."};
constexpr Mistake kNotNormalised{"not normalised", "A vector that must have length 1 is not normalised."};
constexpr Mistake kWeightsSum{"not normalised", "The weights do not sum to 1."};
constexpr Mistake kInverse{"the inverse", "This is the inverse: it goes the other way between the two spaces."};
constexpr Mistake kCrossOrder{"cross product reversed", "A cross product is the wrong way round: b × a = −a × b."};
constexpr Mistake kUpForV{"UP for v", "UP stands in for v. But v is at right angles to n, and UP need not be."};
constexpr Mistake kHalfAngle{"angle not halved", "The whole angle stands where half of it belongs, or the reverse."};
constexpr Mistake kTangent{"tan for cot", "The tangent stands where the cotangent belongs."};
constexpr Mistake kAspect{"aspect inverted", "The aspect is upside down. It is width over height, and it divides x."};
constexpr Mistake kWLast{"w last", "The parts are in the order x, y, z, w. Here w comes first."};
constexpr Mistake kLongWay{"the long way", "This goes the long way round. Where q₀·q₁ < 0, one end is negated first."};
constexpr Mistake kFromTop{"y from the top", "This counts y from the top. Window coordinates count from the bottom."};
constexpr Mistake kDepthRange{"NDC z for depth", "This is z in NDC, from −1 to 1. Window depth runs from 0 to 1."};
constexpr Mistake kLinearDepth{"linear depth", "This is linear in the distance. After the divide by w, depth is not."};
constexpr Mistake kShares{"shares the wrong way round", "The shares are the wrong way round. α goes with the source."};
constexpr Mistake kUnclamped{"not cut off at 1", "The sum is right, but the colour buffer holds nothing above 1."};
constexpr Mistake kBlendOrder{
    "blended in the wrong order",
    "The layers are blended in the wrong order. The one drawn last lies on top, however far it is."};
constexpr Mistake kShorterSide{"the shorter side",
                               "This is the level of the footprint's shorter side. The longer one decides."};
constexpr Mistake kSign{"the opposite sign", "Every sign is the opposite of what it should be."};

constexpr std::size_t kMostFactorsPermuted = 4;

class WrongWorkings {
 public:
  WrongWorkings(const Numbers& typed, const Problem& problem, Assets& assets)
      : typed_(typed),
        problem_(problem),
        assets_(assets),
        frame_(*problem.frame),
        name_(problem.exercise.ask),
        right_(problem.answer.numbers()) {
    isUnit_ = right_.size() > 1 && problem.answer.side() == 0 && std::abs(lengthOf(right_) - 1) < 1e-5;
  }

  const Mistake* find() {
    if (isUnit_) consider(kNotNormalised, right_);
    workLastStep();
    workNormal();
    workView();
    workProjection();
    workWorld();
    workAngles();
    workProducts();
    workMerging();
    consider(kSign, scaled(right_, -1));
    return found_;
  }

 private:
  /// A wrong direction is named also where it has not been normalised.
  void consider(const Mistake& mistake, const Numbers& wrong) {
    if (found_ != nullptr || wrong.size() != typed_.size()) return;
    const std::vector<bool> off = entriesOff(typed_, wrong, problem_, problem_.exercise.anyLength || isUnit_);
    if (std::ranges::count(off, true) == 0) found_ = &mistake;
  }

  Numbers numbersOf(std::string_view name, const Frame& frame) const {
    return askedOf(name, frame, problem_.measured).value_or(Quantity()).numbers();
  }
  Numbers row(std::string_view name) const { return isQuantityName(name) ? numbersOf(name, frame_) : Numbers(); }

  template <class Value>
  void considerValue(const Mistake& mistake, const Value& value) {
    consider(mistake, Quantity{.value = value}.numbers());
  }

  void workWithFrame(const Mistake& mistake, const std::function<void(Frame&)>& change) {
    if (found_ != nullptr) return;
    Frame frame = frame_;
    change(frame);
    consider(mistake, numbersOf(name_, frame));
  }

  void workWithScene(const Mistake& mistake, const std::function<void(Scene&)>& change) {
    if (found_ != nullptr) return;
    try {
      Scene scene = frame_.scene;
      change(scene);
      if (scene != frame_.scene) consider(mistake, numbersOf(name_, exerciseFrameOf(scene, assets_)));
    } catch (const BadValue&) {  // That way there is no answer at all.
    }
  }

  void workWithView(const Mistake& mistake, const Mat4& matrix) {
    workWithFrame(mistake, [&](Frame& frame) { frame.camera.cameraFromWorld = matrix; });
  }

  void workWithAxes(const Mistake& mistake, const Mat3& axes) {
    workWithFrame(mistake, [&](Frame& frame) {
      frame.camera.axes = axes;
      frame.camera.cameraFromWorld = viewMatrix(frame.camera.eye, axes);
    });
  }

  void workWithProjection(const Mistake& mistake, const Mat4& matrix) {
    workWithFrame(mistake, [&](Frame& frame) { frame.camera.clipFromCamera = matrix; });
  }

  static void placePicked(Frame& frame, const Mat4& worldFromFile) {
    Instance& instance = frame.instances[frame.picked() - frame.instances.data()];
    instance.worldFromObject = worldFromFile * translation(instance.origin);
    instance.normalMatrix = normalMatrix(worldFromFile);
  }

  void workWithWorld(const Mistake& mistake, const Mat4& matrix) {
    workWithFrame(mistake, [&](Frame& frame) { placePicked(frame, matrix); });
  }

  /// Slips in writing the answer down, or in the step that gives it.
  void workLastStep() {
    if (const auto* matrix = std::get_if<Mat4>(&problem_.answer.value))
      considerValue(kTransposed, glm::transpose(*matrix));
    if (const auto* matrix = std::get_if<Mat3>(&problem_.answer.value))
      considerValue(kTransposed, glm::transpose(*matrix));
    if (isRotationQuaternion(name_)) consider(kWLast, {right_[1], right_[2], right_[3], right_[0]});

    const std::string_view plain = withoutCount(name_);
    const Numbers clip = row(name_.substr(0, name_.find('.')) + ".clip" + name_.substr(plain.size()));
    if (plain.ends_with(".ndc") && !clip.empty())
      consider(kNoDivide, {clip.begin(), clip.begin() + std::min(std::ssize(clip), std::ssize(right_))});
    if (plain.ends_with(".window") && clip.size() == 4) {
      considerValue(kNoDivide, transformPoint(frame_.windowFromNdc(), Vec3(clip[0], clip[1], clip[2])));
      consider(kFromTop, {right_[0], frame_.windowSize.y - right_[1], right_[2]});
      consider(kDepthRange, {right_[0], right_[1], 2 * right_[2] - 1});
    }
    if (name_ == "interpolation.correct") {
      const Shaded& shaded = probeOf(frame_).shaded();
      const Vec3 w(shaded.vertices[0].clip.w, shaded.vertices[1].clip.w, shaded.vertices[2].clip.w);
      considerValue(kNoDivide, shaded.screenBarycentric);
      considerValue(kWeightsSum, shaded.screenBarycentric / w);
    }
    if (name_ == "similar.projected") consider(kNoDivide, {right_[0] * row("similar.w").at(0)});
    if (name_ == "depth.stored") {
      const ResolvedCamera& camera = frame_.camera;
      const double distance = row("depth.distance").at(0);
      consider(kDepthRange, {2 * right_[0] - 1});
      consider(kLinearDepth, {(distance - camera.zNear) / (camera.zFar - camera.zNear)});
      consider(kNoDivide, {((2 * right_[0] - 1) * distance + 1) / 2});
      consider(kProjectionFlip, {1 - right_[0]});
    }
  }

  void workNormal() {
    const Instance* instance = frame_.picked();
    if (instance == nullptr) return;
    if (!name_.starts_with("normal.")) {
      workWithScene(kNaiveNormal, [](Scene& scene) { scene.shading.normalMatrix = NormalMatrix::naive; });
      return;
    }
    // The readout takes the inverse transpose of what it is given.
    const Mat3 linear(instance->worldFromObject);
    workWithWorld(kNaiveNormal, Mat4(normalMatrix(Mat4(linear))));
    workWithWorld(kTransposed, Mat4(glm::transpose(linear)));
  }

  void workView() {
    const ResolvedCamera& camera = frame_.camera;
    const Mat4& view = camera.cameraFromWorld;
    const Mat4 rotate(glm::transpose(camera.axes));
    const Vec3 u = camera.axes[0];
    const Vec3 v = camera.axes[1];
    const Vec3 n = camera.axes[2];
    workWithView(kEyeNotNegated, rotate * translation(camera.eye));
    if (name_ == "view.translate") considerValue(kEyeNotNegated, translation(camera.eye));
    workWithView(kOrder, translation(-camera.eye) * rotate);
    workWithView(kEyeNotNegated, translation(camera.eye) * rotate);
    workWithView(kTransposed, glm::transpose(view));
    workWithView(kTransposed, glm::transpose(rotate) * translation(-camera.eye));
    workWithView(kTransposed, translation(Vec3(view[3])) * glm::transpose(rotate));
    workWithView(kInverse, glm::inverse(view));
    workWithAxes(kViewFlip, {-u, v, -n});
    workWithAxes(kViewFlip, {u, v, -n});
    workWithAxes(kCrossOrder, {-u, -v, n});
    workWithAxes(kCrossOrder, {-u, v, n});
    workWithAxes(kCrossOrder, {u, -v, n});
    workWithAxes(kUpForV, {u, camera.up, n});
    const Vec3 longN = n * glm::distance(camera.eye, camera.at);
    for (const Vec3& anyN : {longN, n}) {
      for (const Vec3& anyU : {glm::cross(camera.up, anyN), u})
        workWithAxes(kNotNormalised, {anyU, glm::cross(anyN, anyU), anyN});
    }
    workWithAxes(kNotNormalised, {u, v, longN});
  }

  void workProjection() {
    const ResolvedCamera& camera = frame_.camera;
    const Mat4& projection = camera.clipFromCamera;
    const Mat4 flip = scaling({1, 1, -1});
    for (const Mat4& flipped : {flip * projection, projection * flip, flip * projection * flip})
      workWithProjection(kProjectionFlip, flipped);
    workWithProjection(kTransposed, glm::transpose(projection));
    workWithView(kOrder, glm::inverse(projection) * camera.cameraFromWorld * projection);
    if (camera.parallel) return;
    const double fovy = frame_.scene.camera.fovy;
    const double tangent = std::tan(glm::radians(fovy / 2));
    const auto workWithTangent = [&](const Mistake& mistake, double wrong) {
      workWithProjection(mistake, scaling({tangent / wrong, tangent / wrong, 1}) * projection);
    };
    workWithTangent(kRadians, std::tan(fovy / 2));
    workWithTangent(kHalfAngle, std::tan(glm::radians(fovy)));
    workWithTangent(kTangent, 1 / tangent);
    workWithProjection(kAspect, scaling({camera.aspect * camera.aspect, 1, 1}) * projection);
  }

  void workWorld() {
    const Instance* instance = frame_.picked();
    if (instance == nullptr) return;
    const Mat4 world = instance->worldFromFile();
    std::vector<Factor> factors = worldFactorsOf(frame_.scene, *instance);
    std::erase_if(factors, [](const Factor& factor) { return factor.matrix == Mat4(1); });
    std::vector<std::size_t> order(factors.size());
    std::iota(order.begin(), order.end(), 0);
    const auto product = [&](std::optional<std::size_t> transposed = {}) {
      Mat4 whole(1);
      for (const std::size_t i : order)
        whole *= transposed == i ? glm::transpose(factors[i].matrix) : factors[i].matrix;
      return whole;
    };
    for (std::size_t i = 0; i < factors.size(); ++i) workWithWorld(kTransposed, product(i));
    workWithWorld(kTransposed, glm::transpose(world));
    while (factors.size() <= kMostFactorsPermuted && std::next_permutation(order.begin(), order.end()))
      workWithWorld(kOrder, product());
    std::ranges::reverse(order);
    workWithWorld(kOrder, product());
    workWithFrame(kOrder, [&](Frame& frame) {
      placePicked(frame, frame.camera.clipFromCamera);
      frame.camera.clipFromCamera = world;
    });
    for (const std::string_view euler : fieldOf("objects.0.rotation_order").choiceNames()) {
      workWithScene(kOrder, [&](Scene& scene) { setValue(scene, pickedKey("rotation_order"), std::string(euler)); });
    }
    if (!isSingular(Mat3(world))) workWithWorld(kInverse, glm::inverse(world));
  }

  std::string pickedKey(std::string_view key) const {
    return fmt::format("objects.{}.{}", frame_.scene.pick.object, key);
  }

  void workWithAnglesTimes(const Mistake& mistake, double factor) {
    workWithScene(mistake, [&](Scene& scene) {
      for (Object& object : scene.objects) {
        object.rotation *= factor;
        for (TransformStep& step : object.steps) step.angle *= factor;
      }
      scene.slerp.from *= factor;
      scene.slerp.to *= factor;
      scene.camera.obliqueAngle *= factor;
    });
    const auto workWithKey = [&](const std::string& key, const Vec4& factors) {
      workWithScene(mistake,
                    [&](Scene& scene) { setValue(scene, key, std::get<Vec4>(getValue(scene, key)) * factors); });
    };
    workWithKey(pickedKey("axis_angle"), {1, 1, 1, factor});
    workWithKey("camera.angles", Vec4(factor));
    workWithKey("camera.engine_rotation", Vec4(factor));
  }

  void workAngles() {
    if (isAngle(problem_.answer)) {
      consider(kRadians, scaled(right_, glm::radians(1.0)));
      consider(kHalfAngle, scaled(right_, 0.5));
    }
    if (name_ == "camera.focal") {  // It is inversely as the tangent of half of fovy.
      const double fovy = frame_.scene.camera.fovy;
      const double half = right_[0] * std::tan(glm::radians(fovy / 2));
      consider(kRadians, {half / std::tan(fovy / 2)});
      consider(kHalfAngle, {half / std::tan(glm::radians(fovy))});
    }
    workWithAnglesTimes(kRadians, glm::degrees(1.0));
    if (isRotationQuaternion(name_)) workWithAnglesTimes(kHalfAngle, 2);
    workWithScene(kLongWay, [](Scene& scene) { scene.slerp.shortest = false; });
  }

  void workProducts() {
    const Vectors& vectors = frame_.scene.vectors;
    if (name_ == "quaternions.product") consider(kOrder, row("quaternions.reversed"));
    if (name_ == "quaternions.reversed") consider(kOrder, row("quaternions.product"));
    if (name_ == "vectors.cross" || name_ == "facing.n") consider(kCrossOrder, scaled(right_, -1));
    if (name_ == "vectors.tensor") considerValue(kTransposed, vectors.b * glm::dot(vectors.a, vectors.c));
    if (name_ == "vectors.length") consider(kNotNormalised, {glm::dot(vectors.a, vectors.b)});
    if (name_ == "vectors.projection") {
      const double length = glm::length(vectors.a);
      for (const double factor : {length, length * length}) consider(kNotNormalised, scaled(right_, factor));
    }
    if (name_ == "rotation.turned" && frame_.picked() != nullptr) {
      const Numbers r = row("rotation.matrix");  // Read by columns, it is transposed.
      const Vec3 p = Mat3(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8]) * frame_.scene.show.rotationPoint;
      consider(kTransposed, right_.size() == 3 ? Numbers{p.x, p.y, p.z} : Numbers{0, p.x, p.y, p.z});
    }
    if (name_ == "shadow.matrix" && frame_.shadow->light.w != 0) {
      const Mat4 back = translation(Vec3(frame_.shadow->light));
      const Mat4 there = glm::inverse(back);
      considerValue(kOrder, there * (there * frame_.shadow->matrix * back) * back);
    }
    if ((name_ == "lighting.n_dot_l" || name_ == "lighting.diffuse") && frame_.scene.lights.size() == 1) {
      const Vec3 from = probeOf(frame_).shaded().position * frame_.lights[0].position.w;
      const double length = glm::distance(frame_.scene.lights[0].position.value_or(from), from);
      consider(kNotNormalised, scaled(right_, length));
    }
  }

  void workMerging() {
    if (!frame_.probe) return;
    const std::vector<Layer>& layers = probeOf(frame_).layers;
    if (name_ == "blending.result" && layers.size() == 2) {
      const BlendStep& step = layers[0].blend;
      considerValue(kUnclamped, step.sum());
      considerValue(kShares, Vec3(step.source) * step.destinationFactor + step.destination * step.sourceFactor);
    }
    if (name_ == "blending.color") {
      Vec3 color = layers.back().blend.result();
      for (std::size_t i = 0; i + 1 < layers.size(); ++i)
        color = blend(layers[i].blend.blending, layers[i].blend.source, color).result();
      considerValue(kBlendOrder, color);
    }
    if (const auto& sample = layers[0].shaded.sample; sample && name_ == "mipmap.level") {
      consider(kShorterSide, {std::log2(std::min(glm::length(sample->dx), glm::length(sample->dy)))});
    }
  }

  const Numbers& typed_;
  const Problem& problem_;
  Assets& assets_;
  const Frame& frame_;
  const std::string& name_;
  const Numbers right_;
  bool isUnit_ = false;
  const Mistake* found_ = nullptr;
};

}  // namespace

const Mistake* mistakeBehind(const Numbers& typed, const Problem& problem, Assets& assets) {
  // All zeros would be explained by too many.
  if (std::ranges::all_of(typed, [](double number) { return number == 0; })) return nullptr;
  return WrongWorkings(typed, problem, assets).find();
}

}  // namespace pinhole
