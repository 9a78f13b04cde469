#pragma once

#include "homework/tutor.h"
#include "pipeline/views.h"

// What an exercise adds to the views: a match's target, and what a wrong matrix does. Neither is part of the scene, so
// no panel, link or saved file can show their numbers.

namespace pinhole {

/// `list` holds the views of the scene on screen, laid out in `area`.
void addExerciseViews(ViewList& list, const Tutor& tutor, Assets& assets, const Rect& area, int gap);

}  // namespace pinhole
