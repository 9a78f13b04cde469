#pragma once

#include "scene/scene.h"

// The textbook's matrices.

namespace pinhole {

/// Whole pixels. GL's rectangles count y from the bottom, the screen's from the top.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  Vec2 corner() const { return {x, y}; }
  Vec2 size() const { return {width, height}; }
  bool empty() const { return width <= 0 || height <= 0; }
  bool contains(const Vec2& p) const { return p.x >= x && p.y >= y && p.x < x + width && p.y < y + height; }
  bool operator==(const Rect&) const = default;
};

/// The factors that carry coordinates as they are typed to the world, and back: `negate_z`.
Vec3 mirrorOf(const Scene& scene);

Mat4 translation(const Vec3& offset);
Mat4 scaling(const Vec3& factors);
Mat4 stepMatrix(const TransformStep& step);

/// The product of an object's further steps; the first acts first.
Mat4 stepsMatrix(const Object& object);

/// Whether L flattens space, judged relative to the lengths of its columns.
bool isSingular(const Mat3& linear);

/// L⁻ᵀ: carries normals so that they stay perpendicular to a surface carried by `worldFromObject`. Where L has no
/// inverse it is the cofactor matrix, to which L⁻ᵀ is otherwise proportional.
Mat3 normalMatrix(const Mat4& worldFromObject);

/// Translates by −EYE, then turns the columns u, v, n of `axes` onto x, y, z.
Mat4 viewMatrix(const Vec3& eye, const Mat3& axes);

/// `window` is left, right, bottom, top at distance 1 from EYE.
Mat4 perspectiveMatrix(const Vec4& window, double zNear, double zFar);

/// `box` is left, right, bottom, top.
Mat4 orthographicMatrix(const Vec4& box, double zNear, double zFar);

/// Slides points by `slope` for each unit that they lie behind the plane at `distance`.
Mat4 obliqueShear(const Vec2& slope, double distance);

/// NDC to window coordinates, with depth from 0 to 1.
Mat4 viewportMatrix(const Rect& viewport);

/// Projects from a light (w = 0 for a direction) onto the plane y = `height`. For a point light and y = 0 it equals
/// T(light)·M·T(−light). Points above a point light get w < 0. The light must be above the plane.
Mat4 shadowMatrix(const Vec4& light, double height);

}  // namespace pinhole
