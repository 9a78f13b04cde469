#include "homework/typed_answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "scene/matrix_text.h"

namespace pinhole {

namespace {

constexpr std::size_t kLongestAnswer = 8000;

// A number may be off by kSlack, and by kShare of the numbers that went into it.
constexpr double kSlack = 0.001;
constexpr double kShare = 0.002;
constexpr double kMostForWholeNumbers = 0.25;

std::string_view rowOf(std::string_view name) {
  return withoutCount(name.substr(name.rfind('.') + 1));
}

bool isNumber(const std::string& entry) {
  try {
    parseNumber(entry);
    return true;
  } catch (const BadValue&) {
    return false;
  }
}

/// Semicolons part the entries before commas do, and commas before spaces, so that 0,5; 1 and 1 + 2, 3 are two each.
/// A point or a direction in space may come with its w.
Numbers readVector(std::string text, std::size_t count, bool takesW) {
  std::ranges::replace_if(
      text, [](char c) { return c == '[' || c == '{'; }, '(');
  std::ranges::replace_if(
      text, [](char c) { return c == ']' || c == '}'; }, ')');
  std::optional<std::vector<std::string>> fitting;
  std::size_t found = 0;
  for (const std::string_view separators : {";\n", ",;\n", ";\n \t", ",;\n \t"}) {
    std::vector<std::string> entries;
    addEntries(text, separators, entries);
    found = entries.size();
    if (takesW && entries.size() == 4 && isAmong(entries[3], "0 1 0.0 1.0 0.000 1.000")) entries.pop_back();
    if (entries.size() != count) continue;
    const bool readable = std::ranges::all_of(entries, isNumber);
    if (readable || !fitting) fitting = std::move(entries);
    if (readable) break;
  }
  if (!fitting) throw BadValue(fmt::format("expected {} numbers; this has {}", count, found));
  Numbers numbers;
  for (const std::string& entry : *fitting) numbers.push_back(parseNumber(entry));
  return numbers;
}

/// The sizes of the numbers from which each entry is worked out by hand, whose rounding it inherits.
Numbers magnitudesOf(const Numbers& wanted, const Problem& problem) {
  const std::string& name = problem.exercise.ask;
  const Frame& frame = *problem.frame;
  const auto side = static_cast<std::size_t>(problem.answer.side());
  Numbers sizes(wanted.size(), 0.0);
  if (side > 0 && !name.starts_with("projection.") && !name.starts_with("viewport.")) {
    for (std::size_t i = 0; i < wanted.size(); ++i) {  // The length of its column.
      for (std::size_t row = 0; row < side; ++row) sizes[i] = std::hypot(sizes[i], wanted[row * side + i % side]);
    }
  } else if (rowOf(name) == "window" && wanted.size() == 3) {
    sizes = {1.0 * frame.windowSize.x, 1.0 * frame.windowSize.y, 1};
  } else if (isAmong(rowOf(name), "camera at_camera clip gpu_clip") || name == "facing.dot") {
    sizes.assign(sizes.size(), std::max(lengthOf(wanted), glm::length(frame.camera.eye)));
  } else if (isAngle(problem.answer)) {
    sizes.assign(sizes.size(), glm::degrees(1.0));
  } else if (side == 0 && !name.starts_with("raster.") && !name.starts_with("projection.")) {
    sizes.assign(sizes.size(), lengthOf(wanted));
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) sizes[i] = std::max({sizes[i], std::abs(wanted[i]), 0.5});
  return sizes;
}

Numbers tolerancesOf(const Numbers& wanted, const Problem& problem) {
  const std::string& name = problem.exercise.ask;
  if (problem.exercise.tolerance) return Numbers(wanted.size(), *problem.exercise.tolerance + 1e-9);
  if (name == "depth.gap") return {0.02 * wanted[0]};                        // Three decimals of it would be zero.
  if (isAmong(name, "probe.color probe.gpu_color")) return {1.5, 1.5, 1.5};  // Of 255.
  // Counts and pixels must be exact.
  const bool whole = std::ranges::all_of(wanted, [](double number) { return number == std::round(number); });
  Numbers tolerances = magnitudesOf(wanted, problem);
  for (double& size : tolerances) {
    size = kSlack + kShare * size;
    if (whole) size = std::min(size, kMostForWholeNumbers);
  }
  return tolerances;
}

}  // namespace

double lengthOf(const Numbers& numbers) {
  return std::sqrt(std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
}

Numbers scaled(Numbers numbers, double factor) {
  for (double& number : numbers) number *= factor;
  return numbers;
}

std::vector<std::string> cellsOf(std::string_view text) {
  std::vector<std::string> cells;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find_first_of(";\n", start), text.size());
    const std::string_view cell = text.substr(start, end - start);
    cells.emplace_back(cell.substr(cell.starts_with(' ') ? 1 : 0));
  }
  return cells;
}

std::string textOfCells(const std::vector<std::string>& cells, int rowLength) {
  std::string text;
  for (int i = 0; i < std::ssize(cells); ++i) text += (i == 0 ? "" : i % rowLength == 0 ? "\n" : "; ") + cells[i];
  return text;
}

Numbers readNumbers(std::string_view text, const Quantity& like) {
  if (text.size() > kLongestAnswer) throw BadValue("it is too long");
  const std::size_t count = like.numbers().size();
  const int side = like.side();
  if (const std::vector<std::string> cells = cellsOf(trimmed(text)); cells.size() == count && count > 1) {
    const auto empty = std::ranges::count_if(cells, [](const std::string& cell) { return trimmed(cell).empty(); });
    if (empty > 0)
      throw BadValue(fmt::format("{} of the {} numbers {} missing", empty, count, empty == 1 ? "is" : "are"));
    if (std::ranges::all_of(cells, isNumber)) return readVector(std::string(text), count, false);
  }
  if (side == 0) {
    const std::string_view value = text.substr(text.find('=') + 1);  // As in "n = (0, 0, 1)".
    if (count == 1 && isNumber(std::string(value))) return {parseNumber(value)};
    if (count == 1) return {parseNumbers(value, 1).x};
    return readVector(std::string(value), count, std::holds_alternative<Vec3>(like.value));
  }
  const Mat4 matrix = parseMatrix(text);
  if (side == 3 && matrix != Mat4(Mat3(matrix))) throw BadValue("expected a matrix of 9 numbers; this has 16");
  return side == 3 ? Quantity{.value = Mat3(matrix)}.numbers() : Quantity{.value = matrix}.numbers();
}

bool isRotationQuaternion(std::string_view name) {
  return isAmong(rowOf(name), "q q0 q1 quaternion") ||
         isAmong(name,
                 "rotation.back rotation.inverse rotation.negated quaternions.product quaternions.reversed "
                 "quaternions.conjugate");
}

bool isAngle(const Quantity& quantity) {
  return quantity.wording.ends_with("°") ||
         isAmong(rowOf(quantity.name), "fovy angles engine_rotation rotation angle oblique_angle");
}

std::vector<bool> entriesOff(const Numbers& typed, const Numbers& wanted, const Problem& problem, bool anyLength) {
  const Numbers tolerances = tolerancesOf(wanted, problem);
  const double length = lengthOf(typed);
  const bool rescales = anyLength && typed.size() > 1 && length > 0;
  const Numbers compared = rescales ? scaled(typed, lengthOf(wanted) / length) : typed;
  const auto offUnder = [&](double sign) {
    std::vector<bool> off;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const double error = compared[i] - sign * wanted[i];
      // A whole turn more is the same angle, but any huge number would be near one.
      const bool wraps = isAngle(problem.answer) && std::abs(error) < 1000;
      off.push_back(!(std::abs(wraps ? std::remainder(error, 360) : error) <= tolerances[i]));
    }
    return off;
  };
  const bool opposite = std::inner_product(typed.begin(), typed.end(), wanted.begin(), 0.0) < 0;
  return offUnder(opposite && isRotationQuaternion(problem.exercise.ask) ? -1 : 1);
}

}  // namespace pinhole
