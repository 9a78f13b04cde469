#pragma once

#include "scene/document.h"

// The file that a student hands in, which is also the form in which their progress is kept. It is stored data, and
// strangers' input.

namespace pinhole {

constexpr int kHandInVersion = 1;
constexpr std::size_t kMostTries = 10;

/// What a student has done on one exercise.
struct Work {
  std::string answer;              ///< As typed.
  std::vector<std::string> tries;  ///< The first few other answers that were checked and were wrong.
  std::string numbers;   ///< The fingerprint of those that the student had, to tell if the sheet has changed since.
  int hints = 0;         ///< How many have been shown.
  bool checked = false;  ///< Whether `answer` has been, since it last changed.

  bool operator==(const Work&) const = default;
};

/// It holds no score.
struct HandIn {
  std::string student;
  std::string sheet;                 ///< The lesson's title; empty if the file does not say.
  std::map<std::string, Work> work;  ///< By the exercises' ids.
};

std::string formatHandIn(const HandIn& handIn);

/// From UTF-8 text. It needs only `student` and `answers`. Throws BadValue with the cause.
HandIn parseHandIn(std::string_view text);

}  // namespace pinhole
