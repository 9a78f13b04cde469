#pragma once

#include <span>
#include <string>

#include "pipeline/matrices.h"

namespace pinhole {

using Color = glm::vec4;

inline Color faded(const Color& color, double alpha) {
  return {color.x, color.y, color.z, color.w * alpha};
}

// Positions are pixels from the bottom left of the target, with NDC depth.

/// A line with round ends; a dot where the ends coincide.
struct Stroke {
  glm::vec3 from;
  glm::vec3 to;
  Color color;
  float width;
  float dash;  ///< The period in pixels, or 0 for a solid line.
};

struct Fill {
  std::array<glm::vec3, 3> corners;
  Color color;
};

struct Label {
  Vec2 at;
  std::string text;
  Color color;
  Vec2 away{0.7, 0.7};   ///< The side of `at` on which it would best stand.
  std::string quantity;  ///< The name of the quantity that it shows, if it shows one.
  std::string symbol;    ///< See symbols.h.
};

/// A stroke that shows a symbol; see symbols.h.
struct Mark {
  std::string symbol;
  Stroke stroke;
  bool surrounds = false;  ///< It is not drawn: it is a disc around an object.
};

struct Drawing {
  std::vector<Fill> fills;
  std::vector<Stroke> strokes;
  std::vector<Label> labels;
  std::vector<Mark> marks;  ///< Again, those of the strokes that show a symbol.
};

/// Widths are in pixels at scale 1.
struct Ink {
  Color color;
  double width = 2.5;
  bool dashed = false;
};

/// Draws in some 3D space, clipping and projecting as it goes.
class Pen {
 public:
  /// What `cut`·(p, 1) makes negative is left out. With `depthTested` the near and far planes clip too.
  Pen(Drawing& drawing, const Mat4& clipFromHere, glm::ivec2 size, double scale, bool depthTested,
      const Vec4& cut = {0, 0, 0, 1});

  /// A pen whose x and y are pixels of the same target.
  Pen inPixels() const;

  /// A pen whose strokes and labels show that symbol. Without one, a label or an arrow shows its first word.
  Pen of(std::string symbol) const;

  std::optional<Vec2> project(const Vec3& point) const;

  /// The unit direction on screen from one point to another, for a label to stand clear of a line.
  Vec2 wayOf(const Vec3& from, const Vec3& to) const;

  /// The length that `pixels` (at scale 1) span across the view at a point.
  double lengthOf(double pixels, const Vec3& at) const;

  /// With w = 0 an end is a point at infinity.
  void line(const Vec4& from, const Vec4& to, const Ink& ink) const;
  void line(const Vec3& from, const Vec3& to, const Ink& ink) const { line(Vec4(from, 1), Vec4(to, 1), ink); }
  void path(std::span<const Vec3> points, const Ink& ink, bool closed = false) const;
  /// A closed path with a dark casing, which shows over any picture.
  void outline(std::span<const Vec3> polygon, const Ink& ink) const;
  void arrow(const Vec3& from, const Vec3& to, const Ink& ink, std::string text = {}) const;
  /// A path that ends in an arrowhead.
  void arrow(std::span<const Vec3> points, const Ink& ink, std::string text = {}) const;
  void dot(const Vec3& at, const Color& color, double diameter) const;
  /// A convex polygon.
  void fill(std::span<const Vec3> polygon, const Color& color) const;
  void label(const Vec3& at, std::string text, const Color& color, const Vec2& away = {0.7, 0.7}) const;
  /// A label that shows the named quantity, and so is held back with it.
  void valueLabel(std::string quantity, const Vec3& at, std::string text, const Color& color,
                  const Vec2& away = {0.7, 0.7}) const;

 private:
  glm::vec3 toPixels(const Vec4& point) const;
  void add(const Stroke& stroke) const;

  Drawing* drawing_;
  Mat4 clipFromHere_;
  glm::ivec2 size_;
  double scale_;
  std::vector<Vec4> planes_;
  std::string symbol_;
};

/// Points on the circle that `from` describes when turned by `angle` degrees about the axis through `centre`.
std::vector<Vec3> arcAbout(const Vec3& centre, const Vec3& axis, const Vec3& from, double angle = 360);

/// Some unit vector at right angles to `axis`.
Vec3 perpendicularTo(const Vec3& axis);

}  // namespace pinhole
