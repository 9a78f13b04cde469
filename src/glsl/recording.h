#pragma once

#include <span>

#include "glsl/syntax.h"
#include "glsl/variables.h"

// The format in which an instrumented shader reports, with the GLSL that writes it and the C++ that reads it.
//
// A shader has one output of four 32-bit words, a slot. It runs once for each slot, and keeps the one that
// `pinhole_want` names. The summary comes first: the number of further slots, the discard, the loop guard's line, twice
// the passes of guarded loops plus 1 if values were left out, the depth, and a bit for each statement that ran. Then
// each value has a word with its site and its loop's pass, followed by its own bits, and is padded to whole slots.

namespace pinhole::glsl {

using Slot = std::array<std::uint32_t, 4>;

/// A place in the code that reports one variable of a plain type, or one array of such.
struct Site {
  int line;
  std::string name;
  Type type;
  VariableValue::Role role;
};

struct Recording {
  static constexpr std::size_t kMostSites = 4095;

  struct Lines {
    int first;
    int last;
  };
  struct Remark {
    int line;
    std::string text;
  };

  std::vector<Site> sites;
  std::vector<Lines> statements;
  std::vector<Remark> discards;
  std::vector<Remark> notes;
  std::vector<Place> origins;  ///< Of each line that the above count.

  int summarySlots() const { return 2 + static_cast<int>((statements.size() + 127) / 128); }

  // Each adds to the lists above, and returns the GLSL that reports it.

  /// An expression. `variable` is the site's in GLSL. A value that `repeats` is left out once the uniform
  /// `pinhole_mostSlots` is reached, unless it is the first NaN.
  std::string value(Site site, const std::string& variable, const std::string& pass, bool repeats);
  /// A statement.
  std::string ran(Lines lines);
  /// An expression to stand in place of `discard`. Nothing is reported after it.
  std::string discard(Remark remark);

  /// Declares what that GLSL uses, and makes the slot the shader's output.
  void finish(Rewrite& rewrite, Stage stage) const;

  /// `slots` has the summary, and as many of the further slots as it names.
  ShaderTrace read(std::span<const Slot> slots) const;
};

/// A vertex shader reports as points, one instance for each slot, into rows this long.
constexpr int kSlotsInRow = 128;

}  // namespace pinhole::glsl
