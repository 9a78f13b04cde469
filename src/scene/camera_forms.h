#pragma once

#include <span>

#include "scene/scene.h"

// The other ways to state the one camera. Each setter rewrites EYE, AT, UP or fovy, which alone are stored. They expect
// EYE and AT to be numbers, not `auto`, and keep the distance between the two unless they say otherwise.

namespace pinhole {

/// EYE and AT with `auto` filled in: AT in the middle of `subject`, EYE where all of it shows at the given aspect.
/// A flat subject is seen face-on (`planeNormal` not zero), any other from three quarters.
Camera fitted(Camera camera, std::span<const Vec3> subject, const Vec3& planeNormal, double aspect);

/// The columns are u, v and n. A degenerate camera gets some orthonormal frame.
Mat3 axesOf(const Camera& camera);

double distanceOf(const Camera& camera);

/// From EYE to the image plane.
double planeDistanceOf(const Camera& camera);

/// Millimetres on a 36×24 mm frame.
double focalOf(const Camera& camera);
void setFocal(Camera& camera, double focal);

/// Moves EYE to `distance` from AT, and changes fovy so that what is at AT keeps its size.
void dollyZoom(Camera& camera, double distance);

Vec3 vrpOf(const Camera& camera);
void setVrp(Camera& camera, const Vec3& vrp);
Vec3 vpnOf(const Camera& camera);
/// Turns the camera about its VRP.
void setVpn(Camera& camera, const Vec3& vpn);

Vec3 positionOf(const Camera& camera);
/// Moves EYE and AT together.
void setPosition(Camera& camera, const Vec3& position);

/// Pitch, yaw and roll: the orientation is Ry(yaw)·Rx(pitch)·Rz(roll).
Vec3 anglesOf(const Camera& camera);
void setAngles(Camera& camera, const Vec3& angles);

/// The pose in a left-handed game engine that looks down +z.
Vec3 enginePositionOf(const Camera& camera);
void setEnginePosition(Camera& camera, const Vec3& position);
Vec3 engineRotationOf(const Camera& camera);
void setEngineRotation(Camera& camera, const Vec3& angles);

/// The view matrix as a product, such as `translate(0,0,-14.142) rotateX(45)`.
std::string viewStepsOf(const Camera& camera);
/// Throws BadValue for text that is no such product.
void setViewSteps(Camera& camera, const std::string& steps);

enum class Preset {
  custom,
  front,
  side,
  top,
  isometric,
  dimetric,
  trimetric,
  cavalier,
  cabinet,
  onePoint,
  twoPoint,
  threePoint
};

Preset presetOf(const Camera& camera);
void setPreset(Camera& camera, Preset preset);

}  // namespace pinhole
