#pragma once

#include "homework/typed_answer.h"

// Naming a mistake by working the problem the wrong way.

namespace pinhole {

struct Mistake {
  std::string_view name;  ///< In ASCII, for the remarks among the marks.
  std::string_view explanation;
};

/// The first known mistake that leads to these numbers; null if none does.
const Mistake* mistakeBehind(const Numbers& typed, const Problem& problem, Assets& assets);

}  // namespace pinhole
