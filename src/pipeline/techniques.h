#pragma once

#include "pipeline/frame.h"
#include "scene/techniques.h"

// Which techniques a draw uses.

namespace pinhole {

/// Those that move the instance's vertices, which every program that draws it needs.
Techniques poseTechniquesOf(const Instance& instance);

Techniques techniquesOf(const DrawList& list, const Draw& draw);

/// Those of all the camera's draws.
Techniques techniquesOf(const DrawList& list);

/// Whether the probed pixel's colour comes of a technique, so that only the GPU's variables can explain it.
bool onlyGpuExplains(const Frame& frame);

/// Adds a notice for each technique that the scene asks for and its shading mode or its edits leave out.
void noteIdleTechniques(Frame& frame);

}  // namespace pinhole
