#pragma once

#include "homework/verdict.h"

// Getting a sheet ready to hand out.

namespace pinhole {

/// The problem, or else a BadValue that names the step and the exercise.
Problem namedProblemOf(const Document& document, std::size_t step, const Seed& seed, const Tools& tools);

/// Throws BadValue, naming the step, for a lesson without exercises, for an exercise that cannot be set, and for one
/// whose starting point is already right.
void checkSheet(const Document& document, const Tools& tools);

/// Without the exercises' worked answers, and with pictures in place of the author's shaders. Throws as `checkSheet`.
Document studentsCopyOf(Document document, const Tools& tools);

}  // namespace pinhole
