#pragma once

#include "overlay/readout.h"

// Live values in a lesson's captions and answers.

namespace pinhole {

/// Replaces each `{key}` and `{readout.row}` with its value: a question mark where `hold` covers it, and a dash where
/// this frame has none. Anything else in braces stays as it is.
std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           const Hold& hold = {});

}  // namespace pinhole
