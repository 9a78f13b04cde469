#pragma once

#include <map>
#include <set>

#include "ui/input.h"
#include "ui/layout.h"
#include "ui/theme.h"

// What buttons, lists and text boxes know: the look of the screen and the input, and nothing of the scene.

namespace pinhole::ui {

/// A number field while it is typed into.
struct TypedNumber {
  ImGuiID id = 0;
  std::string text;
  double original = 0;
  bool wasAuto = false;
};

/// Why an edit was not taken. It shows under its field until the next change.
struct Refusal {
  std::string key;  ///< Empty where the edit came from no field.
  std::string cause;
  ImGuiID box = 0;    ///< The number field whose text it is about.
  bool fresh = true;  ///< The gesture that was refused has not ended yet.
};

/// In the wrapping box that was last typed in. Places are bytes into its text.
struct TextCursor {
  std::string box;
  std::size_t place = 0;
  std::size_t anchor = 0;  ///< The other end of the selection.
};

struct WidgetState {
  bool presenting = false;
  std::set<std::pair<std::string, bool>> toggledSections;  ///< By title and by whether it starts open.
  std::optional<TypedNumber> typed;
  std::optional<Refusal> refusal;
  TextCursor textCursor;
  std::map<std::string, Rect, std::less<>> spots;  ///< Where each control is, by key or label.
};

struct WidgetContext {
  const Theme& theme;
  const Input& input;
  const LayoutRects& layout;
  WidgetState& state;
  double now;

  float px(double units) const { return static_cast<float>(units) * theme.scale(); }
};

}  // namespace pinhole::ui
