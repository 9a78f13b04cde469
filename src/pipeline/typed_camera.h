#pragma once

#include "pipeline/camera.h"

// The camera that a typed view or projection matrix describes, however wrong it is.

namespace pinhole {

/// As resolveCamera, for a camera with at least one typed matrix. The keys that such a matrix replaces are not read.
ResolvedCamera resolveTypedCamera(const Camera& camera, Handedness handedness, double aspect,
                                  const std::vector<Bounds>& contents);

/// `ResolvedCamera::pointAt` for such a camera: on the plane of equal depth that meets the central line at `distance`.
Vec3 typedPointAt(const ResolvedCamera& camera, const Vec2& ndc, double distance);

/// Whether it has no inverse, judged relative to the lengths of its rows.
bool isSingular(const Mat4& matrix);

}  // namespace pinhole
