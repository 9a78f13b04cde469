#include "homework/seeded.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "geometry/hashing.h"

namespace pinhole {

namespace {

/// Numbers are counted in millionths.
constexpr std::int64_t kOne = 1'000'000;
constexpr std::int64_t kFewestValues = 8;

std::int64_t unitsOf(double number) {
  return std::llround(number * kOne);
}

std::int64_t multipleAtOrAbove(std::int64_t units, std::int64_t step) {
  return (units / step + (units % step > 0 ? 1 : 0)) * step;
}

std::int64_t countOf(std::int64_t first, std::int64_t high, std::int64_t step) {
  return first > high ? 0 : (high - first) / step + 1;
}

std::int64_t roundStep(std::int64_t low, std::int64_t high) {
  const bool whole = low % kOne == 0 && high % kOne == 0 && high - low >= 2 * kOne;
  std::int64_t step = kOne * kOne * kOne / 10;
  for (bool fifth = false; step > (whole ? kOne : 1); fifth = !fifth) {
    if (countOf(multipleAtOrAbove(low, step), high, step) >= kFewestValues) break;
    step /= fifth ? 5 : 2;
  }
  return step;
}

/// A stated step counts from the low end, and a round one from zero.
double numberBetween(double a, double b, double statedStep, bool integer, std::uint64_t random) {
  const std::int64_t low = unitsOf(std::min(a, b));
  const std::int64_t high = unitsOf(std::max(a, b));
  if (low == high) return a;
  const bool stated = unitsOf(statedStep) > 0;
  const std::int64_t step = std::max(stated ? unitsOf(statedStep) : roundStep(low, high), integer ? kOne : 1);
  const std::int64_t first = stated ? low : multipleAtOrAbove(low, step);
  const auto count = static_cast<std::uint64_t>(std::max<std::int64_t>(countOf(first, high, step), 1));
  return static_cast<double>(first + static_cast<std::int64_t>(random % count) * step) / kOne;
}

}  // namespace

std::string normalStudentId(std::string_view id) {
  return lowerCase(trimmed(id));
}

std::uint64_t SplitMix::next() {
  std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
  return z ^ (z >> 31U);
}

double roundStepOf(double low, double high) {
  return static_cast<double>(roundStep(unitsOf(std::min(low, high)), unitsOf(std::max(low, high)))) / kOne;
}

Patch numbersOf(const Exercise& exercise, const Seed& seed, int draw) {
  Patch numbers;
  for (const Range& range : exercise.vary) {
    // Each key has a stream of its own, so that its place among the others does not count.
    SplitMix random(hashOf(
        fmt::format("{}\n{}\n{}\n{}\n{}", normalStudentId(seed.student), exercise.id, range.key, seed.round, draw)));
    if (!range.oneOf.empty()) {
      numbers.push_back({range.key, range.oneOf[random.next() % range.oneOf.size()]});
      continue;
    }
    const Field& field = fieldOf(range.key);
    Vec4 value(0);
    for (int i = 0; i < field.count; ++i)
      value[i] = numberBetween(range.low[i], range.high[i], range.step, field.integer, random.next());
    numbers.push_back({range.key, value});
  }
  return numbers;
}

}  // namespace pinhole
