#pragma once

#include "geometry/model.h"

// What a model holds in all.

namespace pinhole {

/// At rest, with node transforms applied and each instance counted.
struct ModelTotals {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  std::size_t lines = 0;
  std::size_t points = 0;
  double area = 0;
  Bounds bounds;  ///< In the file's coordinates.
  bool closed = true;
  bool colored = false;
};

ModelTotals totalsOf(const Model& model);

}  // namespace pinhole
