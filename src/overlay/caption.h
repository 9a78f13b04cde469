#pragma once

#include "overlay/markup.h"
#include "overlay/readout.h"

// Live values in a lesson's captions and answers.

namespace pinhole {

/// The caption parsed, with each `{key}` and `{readout.row}` as a `value`: a question mark where `hold` covers it, and
/// a dash where this frame has none. Anything else in braces stays as it is.
Markup captionOf(std::string_view caption, const Frame& frame, const Measurements& measured, const Hold& hold = {});

/// The same as plain text.
std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           const Hold& hold = {});

}  // namespace pinhole
