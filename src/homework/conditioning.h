#pragma once

#include "homework/problem.h"

// Which drawn numbers make a fair problem. These rules decide each student's numbers, so they must never change.

namespace pinhole {

/// EYE is clear of AT, UP of the view direction, and near of far, as far as the exercise varies the camera.
bool hasSoundCamera(const Problem& problem);

/// What is varied leaves no matrix close to singular, no vectors close to parallel, no w close to zero, and an answer
/// that is not all zeros.
bool isWellConditioned(const Problem& problem);

}  // namespace pinhole
