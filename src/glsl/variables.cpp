#include "glsl/variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "glsl/syntax.h"
#include "scene/value.h"

namespace pinhole::glsl {

bool VariableValue::hasNan() const {
  return std::ranges::any_of(numbers, [](double number) { return std::isnan(number); });
}

std::string VariableValue::text(bool exact) const {
  const std::size_t bracket = type.find('[');
  const Shape shape = shapeOf(std::string_view(type).substr(0, bracket));
  const auto group = static_cast<std::size_t>(shape.columns > 1 ? shape.columns : shape.rows);
  std::string all;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double number = numbers[i];
    if (i > 0) all += group > 1 && i % group == 0 ? "; " : ", ";
    if (shape.base == 'b') {
      all += number != 0 ? "true" : "false";
    } else if (!std::isfinite(number)) {
      all += std::isnan(number) ? "NaN" : number > 0 ? "inf" : "-inf";
    } else if (shape.base != 'f') {
      all += fmt::format("{:.0f}", number);
    } else {
      all += exact ? fmt::format("{:.9g}", number) : shortNumber(number);
    }
  }
  return numbers.size() == 1 ? all : '(' + all + ')';
}

const VariableValue* ShaderTrace::firstNan() const {
  const auto found = std::ranges::find_if(values, &VariableValue::hasNan);
  return found == values.end() ? nullptr : &*found;
}

std::string VariableName::text() const {
  std::string all = (stage == Stage::vertex ? "point." : "pixel.") + name;
  if (line > 0) all += fmt::format("@{}", line);
  if (count > 0) all += fmt::format("#{}", count);
  return all;
}

const VariableValue* VariableName::in(const ShaderTrace& trace) const {
  const VariableValue* last = nullptr;
  int seen = 0;
  for (const VariableValue& value : trace.values) {
    if (value.name != name || (line > 0 && value.place.line != line)) continue;
    last = &value;
    if (++seen == count) return last;
  }
  return count > 0 ? nullptr : last;
}

std::optional<VariableName> variableNameOf(std::string_view text) {
  if (!text.starts_with("pixel.") && !text.starts_with("point.")) return std::nullopt;
  VariableName named{.stage = text.starts_with("point.") ? Stage::vertex : Stage::fragment};
  text.remove_prefix(text.find('.') + 1);
  named.name = text.substr(0, text.find_first_of("@#"));
  for (const auto& [sign, number] : {std::pair('@', &named.line), {'#', &named.count}}) {
    const std::size_t at = text.find(sign);
    if (at != std::string_view::npos) std::from_chars(text.data() + at + 1, text.data() + text.size(), *number);
  }
  return named;
}

}  // namespace pinhole::glsl
