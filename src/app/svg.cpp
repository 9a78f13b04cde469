#include "app/svg.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/xml.h"
#include "scene/value.h"

namespace pinhole {

namespace {

/// `fill` or `stroke`, with its opacity.
std::string paintOf(std::string_view property, const Color& color) {
  const std::string opaque = fmt::format(" {}=\"{}\"", property, hexOf(Vec3(color)));
  return color.w < 1 ? fmt::format("{} {}-opacity=\"{:.3g}\"", opaque, property, color.w) : opaque;
}

std::string attributesOf(const Stroke& stroke) {
  std::string solid = fmt::format("{} stroke-width=\"{:.3g}\"", paintOf("stroke", stroke.color), stroke.width);
  if (stroke.dash == 0) return solid;
  return fmt::format("{} stroke-linecap=\"butt\" stroke-dasharray=\"{:.3g} {:.3g}\"", solid, 0.6 * stroke.dash,
                     0.4 * stroke.dash);
}

/// Gathers neighbours that look alike into one path, which a drawing program then treats as one thing.
class Paths {
 public:
  explicit Paths(std::string& text) : text_(text) {}
  ~Paths() { close(); }
  Paths(const Paths&) = delete;
  Paths& operator=(const Paths&) = delete;

  /// Returns whether that has begun a new path.
  bool use(const std::string& attributes) {
    if (attributes == attributes_) return false;
    close();
    attributes_ = attributes;
    text_ += "<path" + attributes + " d=\"";
    return true;
  }

 private:
  void close() {
    if (!attributes_.empty()) text_ += "\"/>\n";
  }

  std::string& text_;
  std::string attributes_;
};

/// ImGui sizes a font by the height of its lines. In DejaVu Sans these shares of that are the em and the ascent.
constexpr double kEm = 0.859;
constexpr double kAscent = 0.797;

std::string textOf(std::string_view line, const Vec2& top, double size, const std::string& attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:.2f}\"{}>{}</text>\n", top.x,
                     top.y + kAscent * size, kEm * size, attributes, escaped(line));
}

std::string boxOf(const Vec2& low, const Vec2& high, double radius, const std::string& attributes) {
  return fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" rx=\"{:.1f}\"{}/>\n", low.x,
                     low.y, high.x - low.x, high.y - low.y, radius, attributes);
}

std::string lineOf(const Vec2& from, const Vec2& to, const Color& color, double width) {
  return fmt::format("<path{} stroke-width=\"{:.3g}\" d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\"/>\n", paintOf("stroke", color),
                     width, from.x, from.y, to.x, to.y);
}

Rect intersection(const Rect& a, const Rect& b) {
  const glm::ivec2 low(glm::max(a.corner(), b.corner()));
  const glm::ivec2 size = glm::max(glm::ivec2(glm::min(a.corner() + a.size(), b.corner() + b.size())) - low, 0);
  return {low.x, low.y, size.x, size.y};
}

}  // namespace

Svg::Svg(const Image& picture, bool alpha)
    : text_(fmt::format(
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{0}\" "
          "height=\"{1}\" viewBox=\"0 0 {0} {1}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
          "font-family=\"'DejaVu Sans', Verdana, sans-serif\">\n"
          "<image width=\"{0}\" height=\"{1}\" xlink:href=\"{2}\"/>\n",
          picture.width, picture.height, dataAddressOf(picture, alpha))) {}

void Svg::beginClip(const Rect& rect) {
  text_ += fmt::format("<svg x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{3}\" viewBox=\"{0} {1} {2} {3}\">\n", rect.x,
                       rect.y, rect.width, rect.height);
}

void Svg::addMarks(const View& view, const Drawing& marks, bool inPicture) {
  if (marks.fills.empty() && marks.strokes.empty()) return;
  const Rect& rect = view.rect;
  const Rect& viewport = view.frame->viewport;
  const Rect picture{rect.x + viewport.x, rect.y + rect.height - viewport.y - viewport.height, viewport.width,
                     viewport.height};
  beginClip(inPicture && view.kind == ViewKind::camera ? intersection(view.visible, picture) : view.visible);
  const auto add = [&](char command, const glm::vec3& point) {
    const Vec2 at = rect.corner() + Vec2(point.x, static_cast<float>(rect.height) - point.y);
    text_ += fmt::format("{}{:.2f} {:.2f}", command, at.x, at.y);
  };
  {
    Paths paths(text_);
    for (const Fill& fill : marks.fills) {
      paths.use(paintOf("fill", fill.color));
      const auto& [a, b, c] = fill.corners;
      const bool clockwise = glm::cross(b - a, c - a).z < 0;  // Opposite windings would cancel where they overlap.
      add('M', a);
      add('L', clockwise ? c : b);
      add('L', clockwise ? b : c);
      text_ += 'Z';
    }
    for (std::size_t i = 0; i < marks.strokes.size(); ++i) {
      const Stroke& stroke = marks.strokes[i];
      if (paths.use(attributesOf(stroke)) || marks.strokes[i - 1].to != stroke.from) add('M', stroke.from);
      add('L', stroke.to);
    }
  }
  text_ += "</svg>\n";
}

void Svg::addLabels(const View& view, const Overlay& overlay, const ViewStyle& look,
                    std::span<const ui::PlacedLabel> labels) {
  if (view.visible.empty()) return;
  const Palette& palette = paletteOf(view, look);
  const double unit = look.scale;
  const Vec2 corner = view.visible.corner();
  if (view.visible.x > view.rect.x)
    text_ += lineOf(corner, corner + Vec2(0, view.visible.height), palette.text, 2 * unit);
  beginClip(view.visible);
  for (const ui::PlacedLabel& label : labels) {
    text_ += "<g>\n";
    if (label.leader) {
      text_ += lineOf(*label.leader, glm::clamp(*label.leader, label.low, label.high), faded(label.color, 0.7), unit);
    }
    text_ += boxOf(label.low, label.high, 4 * unit, paintOf("fill", ui::plateColorOf(view, look)));
    if (label.swatch) {
      text_ += boxOf(label.low + 2 * unit, label.low + (label.high.y - label.low.y - 2 * unit), 2 * unit,
                     paintOf("fill", *label.swatch) + paintOf("stroke", palette.faint));
    }
    Vec2 top = label.textAt;
    for (const std::string_view line : split(label.text, "\n")) {
      text_ += textOf(line, top, label.size, paintOf("fill", label.color));
      top.y += label.size;
    }
    text_ += "</g>\n";
  }
  if (!overlay.prompt.empty()) {
    const double size = 19 * unit;
    text_ += textOf(overlay.prompt, corner + (view.visible.size() - Vec2(0, size)) / 2.0, size,
                    paintOf("fill", palette.light) + " text-anchor=\"middle\"");
  }
  text_ += "</svg>\n";
}

}  // namespace pinhole
