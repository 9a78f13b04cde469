#pragma once

#include <span>

#include "glsl/variables.h"
#include "ui/widget_context.h"

// A shader's text in syntax colours, with remarks beside its lines: as a box to type in, or as a wrapped listing.

namespace pinhole::ui {

/// A value, an error or a note beside a line.
struct Remark {
  std::string text;
  Color color;
  std::optional<glsl::VariableName> variable;  ///< What a click on it chooses.
  bool chosen = false;
};

struct LineMarks {
  std::vector<Remark> remarks;
  bool dim = false;
  bool wrong = false;
};

struct CodeView {
  std::map<int, LineMarks> marks;  ///< By line, from 1.
  int scrollTo = 0;                ///< A line to bring into view, or 0.
};

/// Both fill what is left of the window. Returns whether the text has changed.
bool editCode(const WidgetContext& c, std::string& text, const CodeView& view);

/// Returns the variable that has been clicked.
std::optional<glsl::VariableName> listCode(const WidgetContext& c, std::string_view text, const CodeView& view);

}  // namespace pinhole::ui
