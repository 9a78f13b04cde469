#include "overlay/readout_lines.h"

namespace pinhole::readouts {

namespace {

template <class Value>
Line lineOf(Line::Kind kind, std::string id, std::string label, Value value) {
  Line line{.kind = kind, .quantity = {.value = std::move(value)}};
  line.id = std::move(id);
  line.label = std::move(label);
  return line;
}

template <class Vector>
Line vectorRow(std::string id, std::string label, const Vector& vector) {
  Line line = lineOf(Line::Kind::row, std::move(id), std::move(label), vector);
  line.coordinates = true;
  return line;
}

template <class Matrix>
Line matrixLine(std::string id, std::string label, const Matrix& values, std::string_view symbols) {
  Line line = lineOf(Line::Kind::matrix, std::move(id), std::move(label), values);
  for (const std::string_view symbol : split(symbols, " ")) line.symbols.emplace_back(symbol);
  return line;
}

}  // namespace

Line heading(std::string text) {
  return {.kind = Line::Kind::heading, .text = std::move(text)};
}

Line note(std::string text) {
  return {.kind = Line::Kind::note, .text = std::move(text)};
}

Line warning(std::string text) {
  return {.kind = Line::Kind::warning, .text = std::move(text)};
}

Line row(std::string id, std::string label, std::string text) {
  return lineOf(Line::Kind::row, std::move(id), std::move(label), std::move(text));
}

Line row(std::string id, std::string label, double number) {
  return lineOf(Line::Kind::row, std::move(id), std::move(label), number);
}

Line row(std::string id, std::string label, const Vec2& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line row(std::string id, std::string label, const Vec3& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line row(std::string id, std::string label, const Vec4& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line worded(Line line, std::string wording) {
  line.quantity.wording = std::move(wording);
  return line;
}

Line angleRow(std::string id, std::string label, double degrees) {
  return worded(row(std::move(id), std::move(label), degrees), shortNumber(degrees) + "°");
}

Line plain(Line line) {
  line.coordinates = false;
  return line;
}

Line onlyByName(Line line) {
  line.onlyByName = true;
  return line;
}

Line quaternionRow(std::string id, std::string label, const Quat& q) {
  return plain(row(std::move(id), std::move(label), Vec4(q.w, q.x, q.y, q.z)));
}

Line countRow(std::string id, std::string label, std::size_t count, std::size_t of) {
  return worded(row(std::move(id), std::move(label), static_cast<double>(count)), fmt::format("{} of {}", count, of));
}

Line colorRow(std::string id, std::string label, const Vec3& color) {
  Line line = plain(row(std::move(id), std::move(label), glm::round(color * 1000.0) / 1000.0));
  line.swatch = color;
  return line;
}

Line matrix(std::string id, std::string label, const Mat3& matrix, std::string_view symbols) {
  return matrixLine(std::move(id), std::move(label), matrix, symbols);
}

Line matrix(std::string id, std::string label, const Mat4& matrix, std::string_view symbols) {
  return matrixLine(std::move(id), std::move(label), matrix, symbols);
}

}  // namespace pinhole::readouts
