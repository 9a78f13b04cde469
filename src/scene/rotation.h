#pragma once

#include <array>

#include <glm/gtc/quaternion.hpp>

#include "scene/scene.h"

// One rotation in its four forms. Angles are in degrees.

namespace pinhole {

using Quat = glm::dquat;

/// The axes (0 for x) in the order in which the product is written, so the last acts first.
std::array<int, 3> axesOf(EulerOrder order);

/// [a]×, for which [a]× b = a × b.
Mat3 crossMatrix(const Vec3& a);

/// a⊗b, for which (a⊗b)c = a(b·c).
Mat3 tensorProduct(const Vec3& a, const Vec3& b);

/// The terms (a⊗a)(1 − cos θ), I cos θ and [a]× sin θ, whose sum turns by θ about the unit axis a.
std::array<Mat3, 3> rotationTerms(const Vec3& axis, double angle);

/// The axis need not be a unit vector; a zero axis gives the identity.
Mat3 rotationAbout(const Vec3& axis, double angle);

Vec3 unitAxis(int axis);

/// `angles` holds the turn about x, y and z, whatever the order.
Mat3 eulerMatrix(const Vec3& angles, EulerOrder order);

/// The middle angle lies in ±90°. In gimbal lock the angle that acts first is 0.
Vec3 eulerAngles(const Mat3& rotation, EulerOrder order);

/// The product of the three half-angle quaternions, so that a full turn gives −q.
Quat eulerQuaternion(const Vec3& angles, EulerOrder order);

/// The unit axis, and in w the angle from 0 to 360°.
Vec4 axisAngleOf(const Quat& q);

/// Constant speed along the great arc. With `shortest`, `to` is negated where from·to < 0.
Quat slerp(const Quat& from, Quat to, double t, bool shortest);

}  // namespace pinhole
