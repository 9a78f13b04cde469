#pragma once

#include "pipeline/frame.h"

namespace pinhole {

/// The numbers that `auto` stands for under that key.
Vec4 autoValueOf(const Frame& frame, std::string_view key);

}  // namespace pinhole
