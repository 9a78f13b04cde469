#pragma once

#include "gl/target.h"
#include "render/gpu.h"

// Finds out, before edited shaders draw a picture, whether their loops end.
//
// The largest budget of passes at every pixel would take minutes. So all vertices and fragments run with a small one,
// and only one of those that it did not suffice for runs with the largest. If that one ends, the small budget is
// raised.

namespace pinhole {

struct LoopVerdict {
  int budget = 0;     ///< One within which every loop of the picture ends.
  std::string error;  ///< As `file:line: cause`, if there is no such budget.
};

/// Programs without guarded loops are not run. With `interactive`, loops that would hold up a window for seconds are an
/// error too. The shaders may read the current shadow map.
class LoopCheck {
 public:
  LoopVerdict ofVertices(Gpu& gpu, const DrawList& list, const DrawView& view, bool interactive);
  /// The verdict on both stages. The fragments are run only if the vertices have passed.
  LoopVerdict ofFragments(Gpu& gpu, const DrawList& list, const DrawView& view, const LoopVerdict& vertices,
                          bool interactive);

 private:
  std::optional<gl::Target> vertices_;
  std::optional<gl::Target> fragments_;
};

}  // namespace pinhole
