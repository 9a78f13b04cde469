#pragma once

#include "homework/verdict.h"

// Match the picture: a student's settings, judged by where they put things on the screen.

namespace pinhole {

/// The answer that a scene stands for: `KEY=VALUE` for each key that the student sets, parted by semicolons.
std::string settingsOf(const Exercise& exercise, const Scene& scene);

/// The problem's scene with such an answer. Throws BadValue, also for a key that is not the student's to set.
Scene withSettings(const Problem& problem, std::string_view answer);

/// Throws BadValue for an answer that cannot be read.
Verdict judgeMatch(const Problem& problem, const std::string& answer, Assets& assets);

}  // namespace pinhole
