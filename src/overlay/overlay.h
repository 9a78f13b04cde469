#pragma once

#include "glsl/bindings.h"
#include "glsl/variables.h"
#include "overlay/palette.h"
#include "pipeline/views.h"
#include "scene/hold.h"

// What is drawn over and into each view to explain it.

namespace pinhole {

/// How views are drawn, apart from what the scene says.
struct ViewStyle {
  double scale = 1;             ///< Of lines and labels.
  bool light = false;           ///< The observer has a light backdrop whatever the scene's background.
  bool clear = false;           ///< Backgrounds are transparent.
  bool timed = false;           ///< Wait for the GPU, to measure the camera's pass.
  bool withoutStrokes = false;  ///< Pictures lack their depth-tested strokes, which are to be vectors.
  Hold hold;                    ///< No mark's colour tells of a quantity that it covers.

  bool operator==(const ViewStyle&) const = default;
};

/// What was read back from the GPU for a frame.
struct Measurements {
  std::optional<Vec4> clip;          ///< Of the picked vertex.
  std::optional<Vec3> color;         ///< Of the probed pixel.
  std::vector<Vec3> layerColors;     ///< Of its layers before they are blended, where the CPU cannot work them out.
  std::vector<glm::ivec2> coverage;  ///< The picked triangle's pixels on the coarse grid.
  std::size_t bytesSent = 0;
  std::optional<double> drawMs;

  // These are read only while something shows them.
  std::shared_ptr<const glsl::ShaderTrace> pixelVariables;  ///< Null also where no fragment is on the probed pixel.
  std::shared_ptr<const glsl::ShaderTrace> pointVariables;
  std::vector<glsl::ShaderInput> shaderInputs;  ///< Of the shading mode's program, if that is edited.
};

struct LegendEntry {
  std::string text;
  Color color;
  std::string quantity;  ///< The name of the quantity that it shows, if it shows one.
  std::string symbol;    ///< See symbols.h.
};

/// A view's explanations.
struct Overlay {
  Drawing tested;  ///< Hidden by what is in front of it; for a camera view, in the picture's own pixels.
  Drawing top;
  std::string title;
  std::vector<LegendEntry> legend;
  std::string prompt;  ///< Stands in the middle of a view whose picture is held back.
};

const Palette& paletteOf(const View& view, const ViewStyle& look);

Overlay overlayOf(const View& view, const ViewStyle& look, const Measurements& measured);

/// Marks the views whose picture a question keeps back: the camera's, or the observer's where that is all there is.
void withhold(ViewList& list, const Hold& hold);
/// Takes out of a view's overlay what would give a held picture or quantity away.
void withhold(Overlay& overlay, const View& view, const Hold& hold);

/// The distances from EYE at which the observer shows the camera's picture.
std::vector<double> imagePlanesOf(const Frame& frame, const Viewpoint& viewpoint);

/// What the texture pane shows: one material of one object, over a range of texture coordinates.
struct TexturePane {
  const Instance* instance;
  std::uint32_t material;
  Vec2 low;
  Vec2 high;

  Mat4 clipFromUv() const { return orthographicMatrix({low.x, high.x, low.y, high.y}, -1, 1); }
};

/// Nothing where the picked object has no texture.
std::optional<TexturePane> texturePaneOf(const View& view);

/// The side of the magnifier's square, in the picture's pixels.
constexpr int kMagnifiedPixels = 15;

}  // namespace pinhole
