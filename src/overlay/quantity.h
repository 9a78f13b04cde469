#pragma once

#include <string>
#include <variant>
#include <vector>

#include "geometry/vectors.h"

// A named, typed value of a frame. Panels, captions, handouts and `trace` all read these.

namespace pinhole {

/// The heights of a plot, from 0 to 1.
using Curve = std::vector<double>;

struct Quantity {
  /// The readout's name and the row's, as in `vertex.clip`. A row that comes again counts on: `lighting.l_2`.
  std::string name;
  /// Text is for what is no number, such as an object's name.
  std::variant<std::string, double, Vec2, Vec3, Vec4, Mat3, Mat4, Curve> value;
  /// How it reads where its numbers alone would not do, as in "53.1°".
  std::string wording;
  /// A question is keeping it back. It has its type, and zeros for numbers.
  bool held = false;

  /// A matrix's come row by row.
  std::vector<double> numbers() const;
  /// A matrix's side; 0 for any other type.
  int side() const;
  /// Its wording, its one number, or its numbers in brackets; a question mark while it is held.
  std::string text() const;
  /// Erases the value, so that nothing that shows quantities can give it away.
  void hold();
};

}  // namespace pinhole
