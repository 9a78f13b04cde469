#pragma once

#include "speed/lod_cache.h"
#include "speed/node_merger.h"

// Makes a draw list quicker to draw, for a picture of reduced quality.

namespace pinhole {

/// What a view allows. Null forbids it.
struct Shortcuts {
  const LodCache* standIns = nullptr;  ///< Smooth surfaces may stand in for triangles too fine to see.
  NodeMerger* merger = nullptr;        ///< The small meshes of many nodes may be joined.
};

/// The list with those shortcuts that gain; none if none does. `clipFromObject` places an instance in the view.
std::optional<DrawList> cheaperListOf(const DrawList& list, const Shortcuts& allowed,
                                      const std::function<Mat4(const Instance&)>& clipFromObject);

}  // namespace pinhole
