#pragma once

#include "overlay/readout.h"

// The controls, readouts and values that a lesson's author finds by name.

namespace pinhole::ui {

struct Offer {
  enum class Kind { control, readout, row };

  Kind kind = Kind::control;
  std::string name;  ///< As a lesson's file has it.
  std::string title;
  std::string help;
};

/// Every key of the scene, every readout, and every row of one.
std::vector<Offer> offersOf(const Frame& frame, const Measurements& measured);

/// The offers that have each word of the query in their title, help or name, best first.
std::vector<Offer> matching(const std::vector<Offer>& offers, std::string_view query);

/// Of a key, a readout or some of its rows, as a step lists them.
std::string titleOfName(const std::string& name, const Frame& frame, const Measurements& measured);

}  // namespace pinhole::ui
