#pragma once

#include "scene/fields.h"
#include "ui/widget_context.h"

// One number on screen, which is dragged sideways or clicked and typed into.

namespace pinhole::ui {

struct NumberBox {
  std::string key;     ///< The name under which a refusal shows.
  const Field& field;  ///< Gives the limits.
  float width;
  float speed;  ///< Change per pixel dragged.
  bool automatic = false;
};

enum class NumberEdit {
  none,
  changed,
  backToAuto,  ///< It was `auto` before the typing, and the text is no new number.
};

/// Typed text is read by `parseNumber`. While it is no number within the limits, `value` is what it was before the
/// typing, and the state holds the cause.
NumberEdit numberBox(const WidgetContext& c, const NumberBox& box, double& value);

/// Whether the number box that comes next under the present id is being typed in.
bool isTypedIn();

/// Shows why the last edit under that name was not taken, once the typing is over.
void drawRefusal(const WidgetContext& c, const std::string& key);

}  // namespace pinhole::ui
