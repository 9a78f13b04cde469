#pragma once

#include "geometry/image.h"
#include "ui/labels.h"

// A figure as an SVG file: one picture, with vectors over it.

namespace pinhole {

class Svg {
 public:
  Svg(const Image& picture, bool alpha);

  /// Fills and strokes, cut off at the edge of the view, or with `inPicture` at that of a camera's picture.
  void addMarks(const View& view, const Drawing& marks, bool inPicture);
  /// The words of a view, and the edge of its wipe.
  void addLabels(const View& view, const Overlay& overlay, const ViewStyle& look,
                 std::span<const ui::PlacedLabel> labels);

  std::string text() const { return text_ + "</svg>\n"; }

 private:
  /// Opens an element that cuts off what lies outside `rect`, and keeps the figure's coordinates.
  void beginClip(const Rect& rect);

  std::string text_;
};

}  // namespace pinhole
