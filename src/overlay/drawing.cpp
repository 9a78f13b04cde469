#include "overlay/drawing.h"

#include <algorithm>

#include "pipeline/clipping.h"
#include "scene/rotation.h"

namespace pinhole {

namespace {
constexpr double kGuardBand = 1.1;  // Lines end outside the view, where their round caps do not show.

/// A number or a tuple is no symbol.
std::string firstWordOf(const std::string& text) {
  return text.find_first_of("(0123456789") == 0 ? "" : text.substr(0, text.find_first_of(" ,"));
}
}  // namespace

Pen::Pen(Drawing& drawing, const Mat4& clipFromHere, glm::ivec2 size, double scale, bool depthTested, const Vec4& cut)
    : drawing_(&drawing), clipFromHere_(clipFromHere), size_(size), scale_(scale), planes_{cut} {
  const Mat4 rows = glm::transpose(clipFromHere);
  for (int axis = 0; axis < (depthTested ? 3 : 2); ++axis) {
    const Vec4 w = rows[3] * (axis < 2 ? kGuardBand : 1);
    planes_.insert(planes_.end(), {w + rows[axis], w - rows[axis]});
  }
  if (!depthTested) clipFromHere_ = scaling({1, 1, 0}) * clipFromHere;
}

Pen Pen::inPixels() const {
  return Pen(*drawing_, translation({-1, -1, 0}) * scaling(Vec3(2.0 / Vec2(size_), 0)), size_, scale_, false)
      .of(symbol_);
}

Pen Pen::of(std::string symbol) const {
  Pen pen = *this;
  pen.symbol_ = std::move(symbol);
  return pen;
}

void Pen::add(const Stroke& stroke) const {
  // Under a typed matrix that has no inverse, some marks have no place.
  if (!std::isfinite(glm::length(stroke.from) + glm::length(stroke.to))) return;
  drawing_->strokes.push_back(stroke);
  if (!symbol_.empty()) drawing_->marks.push_back({symbol_, stroke});
}

glm::vec3 Pen::toPixels(const Vec4& point) const {
  const Vec4 clip = clipFromHere_ * point;
  const Vec3 ndc = Vec3(clip) / std::max(clip.w, 1e-300);
  return {(Vec2(ndc) + 1.0) / 2.0 * Vec2(size_), ndc.z};
}

std::optional<Vec2> Pen::project(const Vec3& point) const {
  const Vec4 p(point, 1);
  if (!std::ranges::all_of(planes_, [&](const Vec4& plane) { return glm::dot(plane, p) > 0; })) return std::nullopt;
  return Vec2(toPixels(p));
}

Vec2 Pen::wayOf(const Vec3& from, const Vec3& to) const {
  const Vec2 way = Vec2(toPixels(Vec4(to, 1))) - Vec2(toPixels(Vec4(from, 1)));
  return Vec2(unitOr(Vec3(way, 0), unitAxis(0)));
}

double Pen::lengthOf(double pixels, const Vec3& at) const {
  const Mat4 rows = glm::transpose(clipFromHere_);
  return pixels * scale_ * 2 / size_.y * std::abs(glm::dot(rows[3], Vec4(at, 1))) / glm::length(Vec3(rows[1]));
}

void Pen::line(const Vec4& from, const Vec4& to, const Ink& ink) const {
  double first = 0;
  double last = 1;
  for (const Vec4& plane : planes_) {
    const double a = glm::dot(plane, from);
    const double b = glm::dot(plane, to);
    if (!(a >= 0 || b >= 0)) return;
    if (a < 0) first = std::max(first, a / (a - b));
    if (b < 0) last = std::min(last, a / (a - b));
  }
  if (!(first < last)) return;
  add({toPixels(glm::mix(from, to, first)), toPixels(glm::mix(from, to, last)), ink.color,
       static_cast<float>(ink.width * scale_), ink.dashed ? static_cast<float>(11 * scale_) : 0});
}

void Pen::path(std::span<const Vec3> points, const Ink& ink, bool closed) const {
  for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], ink);
  if (closed && points.size() > 2) line(points.back(), points.front(), ink);
}

void Pen::outline(std::span<const Vec3> polygon, const Ink& ink) const {
  of({}).path(polygon, {{0.04, 0.05, 0.08, 0.85}, ink.width + 3}, true);
  path(polygon, ink, true);
}

void Pen::arrow(const Vec3& from, const Vec3& to, const Ink& ink, std::string text) const {
  arrow(std::array{from, to}, ink, std::move(text));
}

void Pen::arrow(std::span<const Vec3> points, const Ink& ink, std::string text) const {
  if (const std::string word = firstWordOf(text); symbol_.empty() && !word.empty()) {
    of(word).arrow(points, ink, std::move(text));
    return;
  }
  const std::size_t before = drawing_->strokes.size();
  path(points, ink);
  if (drawing_->strokes.size() == before || !project(points.back())) return;
  const Stroke last = drawing_->strokes.back();
  const float length = glm::length(glm::vec2(last.to - last.from));
  const glm::vec3 along = length > 0.01F ? (last.to - last.from) / length : glm::vec3(0);
  const auto size = static_cast<float>(scale_ * (3.5 + 2.2 * ink.width));
  const glm::vec3 back = -along * (points.size() > 2 ? size : std::min(size, length / 2));
  const glm::vec3 across = glm::vec3(-back.y, back.x, 0) * 0.42F;
  for (const glm::vec3& barb : {back + across, back - across}) {
    add({last.to, last.to + barb, ink.color, last.width, 0});
  }
  if (!text.empty()) label(points.back(), std::move(text), ink.color, length > 0.01F ? Vec2(along) : Vec2(0.7));
}

void Pen::dot(const Vec3& at, const Color& color, double diameter) const {
  line(at, at, {color, diameter});
}

void Pen::fill(std::span<const Vec3> polygon, const Color& color) const {
  std::vector<Vec4> corners;
  for (const Vec3& corner : polygon) corners.emplace_back(corner, 1);
  for (const Vec4& plane : planes_) corners = clipPolygon(corners, plane);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    drawing_->fills.push_back({{toPixels(corners[0]), toPixels(corners[i - 1]), toPixels(corners[i])}, color});
  }
}

void Pen::label(const Vec3& at, std::string text, const Color& color, const Vec2& away) const {
  valueLabel({}, at, std::move(text), color, away);
}

void Pen::valueLabel(std::string quantity, const Vec3& at, std::string text, const Color& color,
                     const Vec2& away) const {
  const auto pixel = project(at);
  if (!pixel) return;
  std::string symbol = symbol_.empty() ? firstWordOf(text) : symbol_;
  drawing_->labels.push_back({*pixel, std::move(text), color, away, std::move(quantity), std::move(symbol)});
}

std::vector<Vec3> arcAbout(const Vec3& centre, const Vec3& axis, const Vec3& from, double angle) {
  const int segments = std::clamp(static_cast<int>(std::min(std::abs(angle), 720.0) / 7.5), 2, 96);
  std::vector<Vec3> points;
  for (int i = 0; i <= segments; ++i) {
    points.push_back(centre + rotationAbout(axis, angle * i / segments) * (from - centre));
  }
  return points;
}

Vec3 perpendicularTo(const Vec3& axis) {
  return unitOr(glm::cross(axis, std::abs(axis.y) < 0.9 * glm::length(axis) ? unitAxis(1) : unitAxis(0)), unitAxis(0));
}

}  // namespace pinhole
