#pragma once

#include "overlay/overlay.h"
#include "overlay/quantity.h"

// The numbers on screen, as plain data. Panels, lesson captions, handouts and the clipboard all read these.

namespace pinhole {

/// One line of a readout: words, or a quantity with its label.
struct Line {
  enum class Kind { heading, note, warning, row, matrix, plot };

  Kind kind = Kind::row;
  std::string id;  ///< The row's name within its readout. Several rows may share it.
  std::string label;
  std::string text;  ///< Of a heading, a note or a warning. Of a matrix, its label for `parseFormula`, if it is one.
  Quantity quantity;
  std::vector<std::string> symbols;  ///< A matrix's cells, each for `parseFormula`; the words at a plot's two ends.
  bool coordinates = false;          ///< The numbers are x, y, z and w.
  bool onlyByName = false;           ///< It shows only where a step or a caption names it.
  bool factor = false;               ///< One factor of the readout's matrix. The name `factors` stands for all of them.
  bool aboutMatrix = false;          ///< A warning that goes wherever the readout's matrix does.
  bool fault = true;                 ///< Of a warning; else it only describes.
  std::optional<Vec3> swatch;
  std::optional<Vec2> marker;  ///< On a plot, from 0 to 1 each way.
};

using Readout = std::vector<Line>;

struct ReadoutInfo {
  std::string_view name;
  std::string_view title;
  Readout (*make)(const Frame& frame, const Measurements& measured);
  std::string_view rows;  ///< All the ids that its rows can have, parted by spaces.
};

std::span<const ReadoutInfo> allReadouts();

/// Null for an unknown name. Rows named after a dot are ignored.
const ReadoutInfo* findReadout(std::string_view name);

/// A whole readout, as in `vertex`, or some of its rows with any warning, as in `vertex.world,camera`. Under
/// `hold.numbers` each quantity is held. A row that `hold` names is left out, since its label and formula would tell
/// too.
Readout linesOf(std::string_view name, const Frame& frame, const Measurements& measured, const Hold& hold = {});

/// Whether some frame has a quantity of that name.
bool isQuantityName(std::string_view name);
/// Nothing where this frame has none of that name.
std::optional<Quantity> quantityOf(std::string_view name, const Frame& frame, const Measurements& measured,
                                   const Hold& hold = {});

}  // namespace pinhole
