#pragma once

#include "overlay/marks.h"

// The marks of nodes and skeletons, and the diagrams of keyframes, picking, the arcball and Bézier curves.

namespace pinhole {

/// Joint i of a skin has colour i, counted round.
constexpr std::array<glm::vec3, 7> kJointColors{{{0.34, 0.71, 0.91},
                                                 {0.95, 0.62, 0.05},
                                                 {0.1, 0.72, 0.52},
                                                 {0.86, 0.5, 0.7},
                                                 {0.94, 0.89, 0.26},
                                                 {0.55, 0.5, 0.95},
                                                 {0.88, 0.35, 0.15}}};
/// Where one joint's weights are shown, a weight of 0 has this colour.
constexpr glm::vec3 kNoWeightColor{0.3, 0.32, 0.38};

/// The node whose weights `skinning.weights=joint` shows: the picked joint, or else the picked vertex's strongest, or
/// else the first of the picked skin.
std::optional<std::size_t> weighedJointOf(const Frame& frame);

/// The picked object's joint under a pixel from the view's bottom left, while its skeleton is shown.
std::optional<int> jointAt(const View& view, const Vec2& pixel);

/// The picked node and the skeleton.
void markNodes(const Canvas& canvas, bool outside);

void markMotionStudies(const Canvas& canvas, bool outside);

/// The twelve edges of a box that a matrix places.
void markBox(const Pen& pen, const Bounds& box, const Mat4& matrix, const Ink& ink);

}  // namespace pinhole
