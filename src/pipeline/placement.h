#pragma once

#include <span>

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

/// Those of an instance's world matrix, from left to right.
std::vector<Factor> worldFactorsOf(const Scene& scene, const Instance& instance);

/// The matrix from the frame in which an object's position and rotation are stated.
Mat4 parentFrameOf(const Scene& scene, int object);

/// The matrix from the frame in which an object's keyframes are stated.
Mat4 keyframesFrameOf(const Scene& scene, int object);

Bounds boundsOf(std::span<const Instance> instances);

/// The instances of each object in turn. The slerp study's two copies count as two objects.
std::vector<std::span<const Instance>> groupedByObject(std::span<const Instance> instances);

/// Around one object's instances, in the frame that `Instance::ownFrame` places.
Bounds ownBoundsOf(std::span<const Instance> instances);

/// The least world y of any vertex that is drawn; 0 if there is none. The instances have their surfaces.
double lowestPointOf(const std::vector<Instance>& instances);

/// A study's t, with the clock swinging it between 0 and 1.
double swungByClock(double t, const Scene& scene);

inline double slerpTime(const Scene& scene) {
  return swungByClock(scene.slerp.t, scene);
}

/// The rotation at `t`, by slerp or by interpolated Euler angles.
Mat3 interpolatedRotation(const Scene& scene, double t, bool bySlerp);

}  // namespace pinhole
