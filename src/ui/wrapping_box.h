#pragma once

#include "ui/widget_context.h"

// A text box that wraps its lines, which Dear ImGui's own does only in its newest versions.

namespace pinhole::ui {

/// As wide as the panel, and as tall as the text or `leastLines`. `name` is its id and its spot. Returns whether the
/// text changed.
bool wrappingBox(const WidgetContext& c, const char* name, std::string& text, int leastLines);

}  // namespace pinhole::ui
