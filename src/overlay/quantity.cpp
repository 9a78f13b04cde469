#include "overlay/quantity.h"

#include "scene/value.h"

namespace pinhole {

namespace {

std::vector<double> entriesOf(const std::string& /*text*/) {
  return {};
}

std::vector<double> entriesOf(double number) {
  return {number};
}

std::vector<double> entriesOf(const Curve& curve) {
  return curve;
}

template <int N>
std::vector<double> entriesOf(const glm::vec<N, double>& vector) {
  return {&vector.x, &vector.x + N};
}

template <int N>
std::vector<double> entriesOf(const glm::mat<N, N, double>& matrix) {
  std::vector<double> entries(static_cast<std::size_t>(N) * N);
  for (int i = 0; i < N * N; ++i) entries[i] = matrix[i % N][i / N];
  return entries;
}

}  // namespace

std::vector<double> Quantity::numbers() const {
  return std::visit([](const auto& typed) { return entriesOf(typed); }, value);
}

int Quantity::side() const {
  return std::holds_alternative<Mat4>(value) ? 4 : std::holds_alternative<Mat3>(value) ? 3 : 0;
}

std::string Quantity::text() const {
  if (held) return "?";
  if (!wording.empty()) return wording;
  if (const auto* words = std::get_if<std::string>(&value)) return *words;
  return listedNumbers(numbers(), side());
}

void Quantity::hold() {
  std::visit([](auto& typed) { typed = {}; }, value);
  wording.clear();
  held = true;
}

}  // namespace pinhole
