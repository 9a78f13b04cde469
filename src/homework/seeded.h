#pragma once

#include <cstdint>

#include "scene/exercise.h"

// Each student's own numbers. Marks depend on them, so they must never change: all is done in integers, with no
// generator or hash from a library.

namespace pinhole {

/// Whose numbers they are.
struct Seed {
  std::string student;
  int round = 0;  ///< 0 for those that are marked; from 1, those for practice.
};

/// An id as ids are compared: without the spaces around it, and with its ASCII letters in lower case.
std::string normalStudentId(std::string_view id);

/// Steele, Lea and Flood's SplitMix64.
class SplitMix {
 public:
  explicit SplitMix(std::uint64_t state) : state_(state) {}
  std::uint64_t next();

 private:
  std::uint64_t state_;
};

/// The step between the values of a range that states none: the largest of …, 10, 5, 1, 0.5, 0.1, … that gives at least
/// eight values, but 1 at the least where the ends are whole numbers that have another between them.
double roundStepOf(double low, double high);

/// A value for each key that the exercise varies. `draw` counts the tries at well-conditioned ones, from 0.
Patch numbersOf(const Exercise& exercise, const Seed& seed, int draw);

}  // namespace pinhole
