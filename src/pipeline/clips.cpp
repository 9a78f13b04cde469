#include "pipeline/clips.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/matrices.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {

Quat quaternionOf(const std::vector<double>& xyzw) {
  return glm::normalize(Quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

void playClip(PosedNodes& nodes, const Model& model, const Clip& clip, double time) {
  std::map<std::size_t, Trs> moved;
  for (const Channel& channel : clip.channels) {
    std::vector<double> value = sample(channel, time);
    if (channel.path == ChannelPath::weights) {
      nodes.morphWeights[channel.node] = std::move(value);
      continue;
    }
    Trs& trs = moved.try_emplace(channel.node, model.nodes[channel.node].trs.value_or(Trs{})).first->second;
    if (channel.path == ChannelPath::rotation) {
      trs.rotation = quaternionOf(value);
    } else {
      (channel.path == ChannelPath::scale ? trs.scale : trs.translation) = {value[0], value[1], value[2]};
    }
  }
  for (const auto& [node, trs] : moved) nodes.parentFromNode[node] = trs.matrix();
}

}  // namespace

const Clip* clipOf(const Object& object, const Model& model) {
  if (model.clips.empty() || object.clip == "none") return nullptr;
  if (object.clip == "auto") return &model.clips.front();
  const auto named = std::ranges::find(model.clips, object.clip, &Clip::name);
  if (named != model.clips.end()) return &*named;
  for (std::size_t i = 0; i < model.clips.size(); ++i) {
    if (object.clip == std::to_string(i)) return &model.clips[i];
  }
  return nullptr;
}

std::string titleOf(const Model& model, const Clip& clip) {
  return clip.name.empty() ? std::to_string(&clip - model.clips.data()) : clip.name;
}

std::string titleOfNode(const Model& model, std::size_t node) {
  return model.nodes[node].name.empty() ? fmt::format("node {}", node) : model.nodes[node].name;
}

double loopedTime(double time, double duration) {
  if (duration <= 0 || time <= duration) return std::min(time, duration);
  const double rest = std::fmod(time, duration);
  return rest > 0 ? rest : duration;
}

std::vector<double> sample(const Channel& channel, double time) {
  const std::vector<float>& times = channel.times;
  const bool cubic = channel.interpolation == KeyInterpolation::cubicSpline;
  const std::size_t width = channel.width();
  // Part −1 of a cubic spline's key is its in-tangent, and part 1 its out-tangent.
  const auto keyOf = [&](std::size_t key, int part = 0) {
    const float* first = channel.values.data() + (cubic ? 3 * key + 1 + part : key) * width;
    return std::vector<double>(first, first + width);
  };
  // The keys' times are floats, so a time typed as 0.1 must count as the key at 0.1.
  const std::size_t next = std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin();
  if (next == 0) return keyOf(0);
  std::vector<double> value = keyOf(next - 1);
  if (next == times.size() || channel.interpolation == KeyInterpolation::step) return value;

  const double span = static_cast<double>(times[next]) - times[next - 1];
  const double u = std::clamp((time - times[next - 1]) / span, 0.0, 1.0);
  const std::vector<double> to = keyOf(next);
  if (cubic) {  // Hermite's basis.
    const std::vector<double> leaving = keyOf(next - 1, 1);
    const std::vector<double> arriving = keyOf(next, -1);
    for (std::size_t i = 0; i < width; ++i) {
      value[i] = std::lerp(value[i], to[i], u * u * (3 - 2 * u)) +
                 span * u * (1 - u) * ((1 - u) * leaving[i] - u * arriving[i]);
    }
  } else if (channel.path == ChannelPath::rotation) {
    const Quat q = slerp(quaternionOf(value), quaternionOf(to), u, true);
    value = {q.x, q.y, q.z, q.w};
  } else {
    for (std::size_t i = 0; i < width; ++i) value[i] = std::lerp(value[i], to[i], u);
  }
  return value;
}

PosedNodes poseNodes(const Object& object, const Model& model, double time) {
  PosedNodes nodes;
  nodes.parentFromNode.reserve(model.nodes.size());
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    nodes.parentFromNode.push_back(model.nodes[i].parentFromNode);
    if (!model.nodes[i].morphWeights.empty()) nodes.morphWeights[i] = model.nodes[i].morphWeights;
  }
  if (const Clip* clip = clipOf(object, model)) playClip(nodes, model, *clip, loopedTime(time, clip->duration));

  for (const NodePose& pose : object.pose) {
    if (pose.node >= std::ssize(model.nodes)) continue;
    nodes.parentFromNode[pose.node] *= translation(pose.position) * Mat4(eulerMatrix(pose.rotation, EulerOrder::yxz));
  }
  for (auto& [node, weights] : nodes.morphWeights) {
    for (std::size_t i = 0; i < std::min(weights.size(), object.morphs.size()); ++i)
      weights[i] = object.morphs[i].weight.value_or(weights[i]);
  }

  nodes.modelFromNode = nodes.parentFromNode;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (const int parent = model.nodes[i].parent; parent >= 0)
      nodes.modelFromNode[i] = nodes.modelFromNode[parent] * nodes.parentFromNode[i];
  }
  return nodes;
}

}  // namespace pinhole
