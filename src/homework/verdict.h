#pragma once

#include "homework/problem.h"

// Judging an answer. The window and `pinhole mark` both come here, so they cannot disagree.

namespace pinhole {

/// Where a student's shader draws something else than the author's.
struct PictureFault {
  std::size_t trial = 0;
  std::shared_ptr<const Image> difference;
  Vec2 worst{0};  ///< The middle of the pixel that is furthest off, as `probe.at` counts.
};

struct Verdict {
  enum class Result { unanswered, unreadable, wrong, right };

  Result result = Result::unanswered;
  std::string mistake;        ///< A few words that name a known one; else empty.
  std::string explanation;    ///< For the student. It never holds the answer.
  std::vector<bool> isOff;    ///< For each number of a typed answer.
  std::optional<Mat4> typed;  ///< A wrong matrix, to be applied.
  std::optional<PictureFault> picture;

  bool right() const { return result == Result::right; }
  /// "right", the mistake's name, or else what kind of failure it is.
  std::string summary() const;
};

/// Any text gets a verdict.
Verdict judge(const Problem& problem, const std::string& answer, const Tools& tools);

}  // namespace pinhole
