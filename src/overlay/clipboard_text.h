#pragma once

#include "overlay/quantity.h"
#include "pipeline/frame.h"

// Matrices and the camera as text to paste into slides and programs.

namespace pinhole {

std::string matrixAsLatex(const Quantity& matrix);
std::string matrixAsText(const Quantity& matrix);

/// C++ that builds the view and projection matrices with glm.
std::string cameraAsGlm(const Frame& frame);

}  // namespace pinhole
