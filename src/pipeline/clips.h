#pragma once

#include <map>

#include "geometry/model.h"
#include "scene/scene.h"

// A model's nodes at one time: its clip is sampled, and the object's own pose is put on top.

namespace pinhole {

/// The clip that the object plays; null for `none`, and for a name that the model does not have.
const Clip* clipOf(const Object& object, const Model& model);

/// Its name, or else its number.
std::string titleOf(const Model& model, const Clip& clip);
/// Its name, or else "node" and its number.
std::string titleOfNode(const Model& model, std::size_t node);

/// The clock's time within something that repeats after `duration`. The end of each round is `duration`, not 0.
double loopedTime(double time, double duration);

/// The channel's value, as glTF defines it. Before the first key and after the last it is theirs.
std::vector<double> sample(const Channel& channel, double time);

struct PosedNodes {
  std::vector<Mat4> parentFromNode;
  std::vector<Mat4> modelFromNode;
  std::map<std::size_t, std::vector<double>> morphWeights;  ///< By node, for those whose mesh has morph targets.
};

PosedNodes poseNodes(const Object& object, const Model& model, double time);

}  // namespace pinhole
