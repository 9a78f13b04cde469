#pragma once

#include "overlay/markup.h"
#include "overlay/readout.h"
#include "scene/fields.h"

// Live values in a lesson's captions and answers.

namespace pinhole {

/// With numbers for `auto`, and files without their folders. A dash where the scene has no such element.
std::string valueOfKey(const Field& field, std::string_view key, const Frame& frame);

/// The caption parsed, with each `{key}` and `{readout.row}` as a `value`: a question mark where `hold` covers it, and
/// a dash where this frame has none. Anything else in braces stays as it is.
Markup captionOf(std::string_view caption, const Frame& frame, const Measurements& measured, const Hold& hold = {});

/// The same as plain text.
std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           const Hold& hold = {});

}  // namespace pinhole
