#pragma once

#include "pipeline/assets.h"
#include "pipeline/instance.h"

// World matrices: where a scene's objects and their models' nodes are.

namespace pinhole {

/// The instances of the visible objects at that time, in list order, as yet without surfaces and materials. Throws
/// BadValue, naming the key.
std::vector<Instance> placeObjects(const Scene& scene, Assets& assets, double time);

/// One matrix of a product.
struct Factor {
  std::string name;
  std::string symbol;  ///< As the product's formula writes it.
  Mat4 matrix;
};

/// Those of an object's first instance, from left to right.
std::vector<Factor> worldFactorsOf(const Scene& scene, const Instance& instance);

Bounds boundsOf(const std::vector<Instance>& instances);

/// The least world y of any vertex that is drawn; 0 if there is none. The instances have their surfaces.
double lowestPointOf(const std::vector<Instance>& instances);

/// Slerp's t, with the clock swinging it between 0 and 1.
double slerpTime(const Scene& scene);

/// The rotation at `t`, by slerp or by interpolated Euler angles.
Mat3 interpolatedRotation(const Scene& scene, double t, bool bySlerp);

}  // namespace pinhole
