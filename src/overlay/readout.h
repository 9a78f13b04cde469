#pragma once

#include "overlay/overlay.h"

// The numbers on screen, as plain data. Panels, lesson captions, handouts and the clipboard all read these.

namespace pinhole {

struct Line {
  enum class Kind { heading, note, warning, row, matrix, plot };

  Kind kind = Kind::row;
  std::string id;  ///< What a caption calls it, after the readout's name and a dot.
  std::string label;
  std::string text;
  std::vector<double> numbers;       ///< A matrix's, row by row; a plot's, as heights from 0 to 1.
  std::vector<std::string> symbols;  ///< A matrix's formula, cell by cell; a plot's captions for its two ends.
  bool coordinates = false;          ///< The numbers are x, y, z and w.
  std::optional<Vec3> swatch;
  std::optional<Vec2> marker;  ///< On a plot, from 0 to 1 each way.

  /// A matrix's side.
  int side() const { return numbers.size() == 9 ? 3 : 4; }
};

using Readout = std::vector<Line>;

struct ReadoutInfo {
  std::string_view name;
  std::string_view title;
  Readout (*make)(const Frame& frame, const Measurements& measured);
};

std::span<const ReadoutInfo> allReadouts();

/// Null for an unknown name. Rows named after a dot are ignored.
const ReadoutInfo* findReadout(std::string_view name);

/// A whole readout, as in `vertex`, or some of its rows with any warning, as in `vertex.world,camera`.
Readout linesOf(std::string_view name, const Frame& frame, const Measurements& measured);

/// A row's value: its text, its one number, or its numbers in brackets.
std::string valueOf(const Line& line);

/// Replaces each `{key}` and `{readout.row}` in a caption with its value, or with `hidden` with a question mark.
/// Anything else in braces stays as it is.
std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           bool hidden = false);

std::string matrixAsLatex(const Line& matrix);
std::string matrixAsText(const Line& matrix);

/// C++ that builds the view and projection matrices with glm.
std::string cameraAsGlm(const Frame& frame);

}  // namespace pinhole
