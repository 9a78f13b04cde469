#pragma once

#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <string_view>

namespace pinhole {

/// The value that tinyobjloader gives to a well-formed number, so that every format reads numbers alike.
double decimalValue(std::string_view number);

}  // namespace pinhole
