#pragma once

#include "homework/marking.h"

// The page for the lecturer: how a class did on each exercise, and its commonest mistakes.

namespace pinhole {

/// HTML that needs no other file. Students' text stays text in it.
std::string mistakesPageOf(const Document& sheet, const std::vector<MarkedRow>& rows);

}  // namespace pinhole
