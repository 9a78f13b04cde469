#include "overlay/symbols.h"

#include <algorithm>

namespace pinhole {

namespace {

constexpr std::pair<std::string_view, std::string_view> kSymbols[] = {
    {"camera.eye", "EYE"},
    {"camera.position", "EYE"},
    {"camera.engine_position", "EYE"},
    {"camera.dolly", "EYE"},
    {"camera.at", "AT"},
    {"camera.at_camera", "AT"},
    {"camera.up", "UP"},
    {"VUP", "UP"},
    {"camera.u", "u"},
    {"camera.v", "v"},
    {"camera.n", "n"},
    {"camera.near", "near"},
    {"camera.far", "far"},
    {"camera.fovy", "fovy"},
    {"camera.aspect", "aspect"},
    {"camera.focal", "focal"},
    {"camera.vrp", "VRP"},
    {"camera.vpn", "VPN"},
    {"normal.right", "normal"},
    {"normal.angle", "normal"},
    {"similar.y", "y"},
    {"similar.w", "−z"},
    {"similar.d", "d"},
    {"similar.projected", "y′"},
    {"shadow.light", "light"},
    {"shadow.vertex", "shadow"},
    {"vectors.a", "a"},
    {"vectors.b", "b"},
    {"vectors.c", "c"},
    {"vectors.length", "projection"},
    {"vectors.projection", "projection"},
    {"vectors.cross", "a×b"},
    {"vectors.area", "area"},
    {"vectors.tensor", "(a⊗b)c"},
    {"rotation.axis", "a"},
    {"rotation.angle", "θ"},
    {"rotation.parallel", "p∥"},
    {"rotation.across", "p⊥"},
    {"rotation.turned", "Rp"},
    {"show.rotation_point", "p"},
    {"slerp.angle", "slerp"},
    {"slerp.q", "slerp"},
    {"picking.window", "ray"},
    {"picking.volumes", "volume"},
    {"picking.triangle", "hit"},
    {"picking.hit", "hit"},
    {"arcball.from", "p0"},
    {"arcball.to", "p1"},
    {"arcball.p0", "p0"},
    {"arcball.p1", "p1"},
    {"arcball.axis", "a"},
    {"arcball.arc", "θ"},
    {"skin.skinned", "vertex"},
    {"morph.morphed", "vertex"},
    {"bezier.p0", "p0"},
    {"bezier.p1", "p1"},
    {"bezier.p2", "p2"},
    {"bezier.p3", "p3"},
    {"bezier.q0", "q0"},
    {"bezier.q1", "q1"},
    {"bezier.q2", "q2"},
    {"bezier.r0", "r0"},
    {"bezier.r1", "r1"},
    {"bezier.point", "p(t)"},
    {"bezier.patch", "patch"},
    {"bezier.along_s", "∂p/∂s"},
    {"bezier.along_t", "∂p/∂t"},
    {"bezier.normal", "N"},
    {"facing.n", "N"},
    {"clipping.corners", "corners"},
    {"raster.point", "point"},
    {"raster.pixel", "pixel"},
    {"raster.from", "span"},
    {"raster.to", "span"},
    {"raster.increment", "span"},
    {"probe.pixel", "probe"},
    {"interpolation.uv", "probe"},
    {"lighting.n", "N"},
    {"lighting.v", "V"},
    {"lighting.l", "L"},
    {"lighting.r", "R"},
    {"lighting.h", "H"},
    {"normal_map.t", "T"},
    {"normal_map.b", "B"},
    {"normal_map.n", "N"},
    {"normal_map.mapped", "N′"},
    {"shadow_map.stored", "stored"},
    {"reflection.direction", "reflected"},
};

std::array<Color, 10> colorsOf(const Palette& p) {
  return {p.text, p.faint, p.axes[0], p.axes[1], p.axes[2], p.camera, p.light, p.picked, p.good, p.wrong};
}

/// A palette's colour becomes the page's own. Any other is made light or dark enough to read there.
Color onPage(const Color& color, const Palette& page) {
  for (const Palette* palette : {&kDarkPalette, &kLightPalette}) {
    const auto colors = colorsOf(*palette);
    const auto found = std::ranges::find(colors, Color(glm::vec3(color), 1));
    if (found != colors.end()) return colorsOf(page)[found - colors.begin()];
  }
  const Vec3 weights(0.3, 0.59, 0.11);
  const Vec3 own(color);
  const double brightness = glm::dot(own, weights);
  if (glm::dot(page.backdrop, weights) > 0.5) return {own * (0.38 / std::max(brightness, 0.38)), 1};
  return {glm::mix(Vec3(1), own, 0.38 / std::max(1 - brightness, 0.38)), 1};
}

}  // namespace

std::string_view symbolOf(std::string_view name) {
  if (name.starts_with("vertex.")) return "vertex";
  if (name.starts_with("lights.") && name.ends_with(".position")) return "light";
  if (name.starts_with("lights.") && (name.ends_with(".inner") || name.ends_with(".outer")))
    return name.substr(name.size() - 5);
  const auto* found = std::ranges::find_if(kSymbols, [&](const auto& entry) { return entry.first == name; });
  return found == std::end(kSymbols) ? name : found->second;
}

bool areLinked(std::string_view a, std::string_view b) {
  return !a.empty() && (a == b || symbolOf(a) == b || a == symbolOf(b));
}

SymbolColors symbolColorsOf(std::span<const Overlay> overlays, const Palette& page) {
  SymbolColors colors;
  const auto add = [&](std::string_view name, const Color& color) {
    if (!name.empty() && !colorOf(colors, name)) colors.emplace(symbolOf(name), onPage(color, page));
  };
  for (const Overlay& overlay : overlays) {
    for (const Mark& mark : overlay.top.marks) add(mark.symbol, mark.stroke.color);
    for (const Label& label : overlay.top.labels) add(label.symbol, label.color);
    for (const Mark& mark : overlay.tested.marks) add(mark.symbol, mark.stroke.color);
    for (const LegendEntry& entry : overlay.legend) add(entry.symbol, entry.color);
  }
  return colors;
}

std::optional<Color> colorOf(const SymbolColors& colors, std::string_view name) {
  const auto found = colors.find(symbolOf(name));
  return found == colors.end() ? std::nullopt : std::optional(found->second);
}

std::string symbolAt(const Overlay& overlay, const Vec2& pixel, double reach) {
  std::string symbol;
  double least = reach;
  for (const Drawing* drawing : {&overlay.top, &overlay.tested}) {
    for (const Mark& mark : drawing->marks) {
      const Vec2 from(mark.stroke.from);
      const Vec2 along = Vec2(mark.stroke.to) - from;
      const double share = std::clamp(glm::dot(pixel - from, along) / std::max(glm::dot(along, along), 1e-9), 0.0, 1.0);
      const double outside = glm::distance(pixel, from + along * share) - mark.stroke.width / 2;
      // A dot comes before the lines that meet in it, and a line before the object that it crosses.
      const double distance = mark.surrounds && outside < 0 ? 0.99 * reach : outside - (along == Vec2(0) ? 2 : 0);
      if (distance < least) std::tie(least, symbol) = std::pair(distance, mark.symbol);
    }
  }
  return symbol;
}

void lightUp(Overlay& overlay, std::string_view name, double scale) {
  std::vector<Stroke> glows;
  std::vector<Stroke> cores;
  for (const Drawing* drawing : {&overlay.top, &overlay.tested}) {
    for (const Mark& mark : drawing->marks) {
      if (!areLinked(mark.symbol, name)) continue;
      Stroke stroke = mark.stroke;
      stroke.from.z = stroke.to.z = 0;
      stroke.color.w = 1;
      stroke.width += static_cast<float>(1.5 * scale);
      if (!mark.surrounds) cores.push_back(stroke);
      stroke.color.w = 0.28F;
      stroke.width += static_cast<float>(6 * scale);
      stroke.dash = 0;
      glows.push_back(stroke);
    }
  }
  std::vector<Stroke>& strokes = overlay.top.strokes;
  strokes.insert(strokes.begin(), glows.begin(), glows.end());
  strokes.insert(strokes.end(), cores.begin(), cores.end());
}

}  // namespace pinhole
