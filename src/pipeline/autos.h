#pragma once

#include "pipeline/frame.h"

// What `auto` comes to in a frame, for the panels.

namespace pinhole {

/// The numbers that `auto` stands for under that key.
Vec4 autoValueOf(const Frame& frame, std::string_view key);
/// For a matrix's key, the matrix that is in use, be it typed or computed.
Mat4 matrixInUse(const Frame& frame, std::string_view key);

}  // namespace pinhole
