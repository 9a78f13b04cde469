#pragma once

#include "ui/offers.h"

// What the lesson editor remembers from frame to frame.

namespace pinhole::ui {

struct Writing {
  /// What the search box is open for.
  enum class Search { none, pin, quote, hold, ask, match, vary };

  bool open = false;
  bool fixesAutos = true;
  std::optional<std::size_t> listed;  ///< The step that the list was last scrolled to.
  std::optional<std::size_t> dragged;
  std::size_t droppedAt = 0;

  Search search = Search::none;
  bool searchIsNew = false;
  std::string query;
  std::vector<Offer> offers;

  bool triesExercise = false;  ///< The author has the exercise as `trialStudent` gets it.
  std::string trialStudent = "1";
};

}  // namespace pinhole::ui
