#include "pipeline/keyframes.h"

#include <algorithm>

#include "pipeline/clips.h"
#include "pipeline/matrices.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

Mat3 rotationBetween(const Vec3& from, const Vec3& to, EulerOrder order, KeyframeBlend blend, double u) {
  if (blend == KeyframeBlend::euler) return eulerMatrix(glm::mix(from, to, u), order);
  if (blend == KeyframeBlend::matrix) return eulerMatrix(from, order) * (1 - u) + eulerMatrix(to, order) * u;
  return glm::mat3_cast(slerp(eulerQuaternion(from, order), eulerQuaternion(to, order), u, true));
}

}  // namespace

double keyframesDurationOf(const Object& object) {
  return object.keyframes.empty() ? 0 : std::ranges::max(object.keyframes, {}, &Keyframe::time).time;
}

KeyframeSpan keyframeSpanOf(const Object& object, double time) {
  const std::vector<Keyframe>& keys = object.keyframes;
  time = loopedTime(time, keyframesDurationOf(object));
  std::optional<std::size_t> before;
  std::optional<std::size_t> after;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].time <= time && (!before || keys[i].time >= keys[*before].time)) before = i;
    if (keys[i].time > time && (!after || keys[i].time < keys[*after].time)) after = i;
  }
  const std::size_t from = before.value_or(after.value_or(0));
  const std::size_t to = after.value_or(from);
  return {from, to, from == to ? 0 : (time - keys[from].time) / (keys[to].time - keys[from].time)};
}

Mat4 KeyedTransform::matrix() const {
  return translation(position) * Mat4(rotation) * scaling(scale);
}

KeyedTransform keyedAt(const Object& object, KeyframeBlend blend, double time) {
  const KeyframeSpan span = keyframeSpanOf(object, time);
  const Keyframe& from = object.keyframes[span.from];
  const Keyframe& to = object.keyframes[span.to];
  return {.position = glm::mix(from.position, to.position, span.u),
          .rotation = rotationBetween(from.rotation, to.rotation, object.rotationOrder, blend, span.u),
          .scale = glm::mix(from.scale, to.scale, span.u)};
}

}  // namespace pinhole
