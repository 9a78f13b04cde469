#pragma once

#include <span>
#include <string_view>

#include "pipeline/frame.h"

// Clipping and culling, in homogeneous coordinates and so before the divide.

namespace pinhole {

/// In the order in which they cut.
constexpr std::array<std::string_view, 6> kClipPlanes{"near", "far", "left", "right", "bottom", "top"};

/// Bit i is set outside plane i.
unsigned outcodeOf(const Vec4& clip);

/// Whether one plane has the whole box outside it.
bool isOutside(const Bounds& box, const Mat4& clipFromBox);

/// One round of Sutherland and Hodgman's algorithm.
std::vector<Vec4> clipPolygon(std::span<const Vec4> polygon, const Vec4& plane);

/// The triangle as the vertex shader leaves it, then after each of the six planes.
std::array<std::vector<Vec4>, 7> clipStages(const std::array<Vec4, 3>& triangle);

/// det[x y w]. It has the sign of the area in window space, positive for counter-clockwise, and needs no divide.
double orientationOf(const std::array<Vec4, 3>& triangle);

/// EYE in object space: where clip x, y and w are all 0. A triangle's plane gives it the sign of `orientationOf`.
Vec4 eyeOf(const Mat4& clipFromObject);

std::array<Vec4, 3> clipCornersOf(const DrawList& list, const Instance& instance, std::size_t triangle);

/// Each triangle has one: a culled triangle that crosses the frustum counts as culled.
enum class TriangleFate : std::uint8_t { drawn, clipped, culled, outside };

Fates fatesOf(const DrawList& list);

/// How many of the objects' triangles have each fate.
std::array<std::size_t, 4> fateCountsOf(const Frame& frame);

}  // namespace pinhole
