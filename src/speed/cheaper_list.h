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

/// Takes those shortcuts that gain. `clipFromObject` places an instance in the view.
void makeCheaper(DrawList& list, const Shortcuts& allowed, const std::function<Mat4(const Instance&)>& clipFromObject);

}  // namespace pinhole
