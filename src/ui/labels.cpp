#include "ui/labels.h"

#include <algorithm>

#include "overlay/markup.h"
#include "overlay/symbols.h"
#include "ui/compat.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

constexpr int kRings = 7;  // How many distances from its mark a label tries.

struct Box {
  Vec2 low;
  Vec2 high;

  bool overlaps(const Box& other) const {
    return glm::all(glm::lessThan(glm::max(low, other.low), glm::min(high, other.high)));
  }

  bool isCrossedBy(const Vec2& from, const Vec2& to) const {
    const Vec2 across(from.y - to.y, to.x - from.x);
    return overlaps({glm::min(from, to) - 1.0, glm::max(from, to) + 1.0}) &&
           std::abs(glm::dot(across, (low + high) / 2.0 - from)) <= glm::dot(glm::abs(across), high - low) / 2;
  }
};

class Placer {
 public:
  Placer(const Theme& theme, const View& view, const Overlay& overlay, const Palette& palette)
      : theme_(theme),
        view_(view),
        overlay_(overlay),
        palette_(palette),
        unit_(theme.scale()),
        bounds_{view.visible.corner(), view.visible.corner() + view.visible.size()},
        tight_(std::min(view.rect.width, view.rect.height) < 330 * unit_) {}

  std::vector<PlacedLabel> placeAll(const Rect& keepClear, double covered) {
    taken_.push_back({keepClear.corner(), keepClear.corner() + keepClear.size()});
    placeTitle(covered);
    placeLegend();
    for (const Mark& mark : overlay_.top.marks) {
      const Vec2 from = onScreen(mark.stroke.from);
      const Vec2 to = onScreen(mark.stroke.to);
      const double radius = mark.stroke.width / 2;
      if (mark.surrounds) continue;
      if (from == to || (mark.symbol == "probe" && glm::distance(from, to) < 20 * unit_)) {
        taken_.push_back({glm::min(from, to) - radius, glm::max(from, to) + radius});
      } else {
        lines_.emplace_back(from, to);
      }
    }
    for (const Label& label : overlay_.top.labels) {
      if (view_.visible.contains(onScreen(label.at))) placeLabel(label);
    }
    return std::move(placed_);
  }

 private:
  Vec2 onScreen(const Vec2& at) const { return view_.rect.corner() + Vec2(at.x, view_.rect.height - at.y); }

  /// A label with its plate at the origin.
  PlacedLabel measured(const std::string& text, const Color& color, ImFont* font, double wrap = 0) const {
    compat::pushFont(font);
    PlacedLabel label{.text = wrap > 0 ? wrapped(text, static_cast<float>(wrap)) : withMinusSigns(text),
                      .color = color,
                      .font = font,
                      .size = ImGui::GetFontSize(),
                      .low = Vec2(0),
                      .textAt = Vec2(3, 1) * unit_};
    label.high = vec(ImGui::CalcTextSize(label.text.c_str())) + label.textAt * 2.0;
    ImGui::PopFont();
    return label;
  }

  void put(PlacedLabel label, const Vec2& corner) {
    for (Vec2* point : {&label.low, &label.high, &label.textAt}) *point += corner;
    taken_.push_back({label.low, label.high});
    placed_.push_back(std::move(label));
  }

  /// The title and the legend keep close to a picture that is lower than its view.
  double margin() const { return view_.kind == ViewKind::camera ? view_.frame->viewport.y : 0; }

  void placeTitle(double covered) {
    if (overlay_.title.empty()) return;
    // A variant's title says what is being compared, so it must be read whole even in a narrow strip.
    const bool variant = !view_.title.empty();
    const PlacedLabel title =
        measured(overlay_.title, variant ? palette_.text : palette_.faint,
                 variant && !tight_ ? theme_.large : theme_.body, variant ? view_.visible.width - 14 * unit_ : 0);
    const bool alone = variant && view_.visible == view_.rect && !view_.fixed && !view_.frame->scene.probe.show;
    const double x = alone ? std::max((view_.rect.width - title.high.x) / 2, 0.0) : 6 * unit_;
    const double y = std::max({alone ? margin() - 26 * unit_ : 0, 6 * unit_, covered - bounds_.low.y});
    put(title, glm::round(bounds_.low + Vec2(x, y)));
  }

  void placeLegend() {
    const double height = static_cast<double>(overlay_.legend.size()) * 19 * unit_ + 10 * unit_;
    Vec2 corner(bounds_.low.x + 6 * unit_, bounds_.high.y - 6 * unit_ - std::max(margin() - height, 0.0));
    for (auto entry = overlay_.legend.rbegin(); entry != overlay_.legend.rend(); ++entry) {
      PlacedLabel label = measured(entry->text, palette_.text, theme_.body);
      label.swatch = entry->color;
      label.symbol = entry->symbol;
      label.textAt.x += label.high.y;
      label.high.x += label.high.y;
      corner.y -= label.high.y + unit_;
      put(label, corner);
    }
  }

  /// On the wished side of its mark, or else at the nearest place that is free, if possible off the named lines.
  void placeLabel(const Label& wish) {
    PlacedLabel label = measured(wish.text, wish.color, tight_ ? theme_.body : theme_.large);
    label.symbol = wish.symbol;
    const Vec2 at = onScreen(wish.at);
    const Vec2 size = label.high;
    std::optional<Box> best;
    double least = std::numeric_limits<double>::infinity();
    for (int ring = 0; ring < kRings && ring < least; ++ring) {
      for (const double turn : {0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180}) {
        const double angle = std::atan2(-wish.away.y, wish.away.x) + glm::radians(turn);
        const Vec2 way(std::cos(angle), std::sin(angle));
        const Vec2 middle =
            at + way * (8 * unit_ + 0.7 * size.y * ring) + glm::clamp(way * 1.5, -1.0, 1.0) * size / 2.0;
        const Vec2 low = glm::round(glm::max(glm::min(middle - size / 2.0, bounds_.high - size), bounds_.low));
        const Box box{low, low + size};
        if (std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) continue;
        const auto crosses = [&](const auto& line) { return box.isCrossedBy(line.first, line.second); };
        const double cost = ring + std::abs(turn) / 200 + (std::ranges::any_of(lines_, crosses) ? 1.2 : 0);
        if (cost < least) std::tie(least, best) = std::pair(cost, box);
      }
    }
    if (!best) return;
    if (glm::distance(at, glm::clamp(at, best->low, best->high)) > 8 * unit_ + 0.6 * size.y) label.leader = at;
    put(label, best->low);
  }

  const Theme& theme_;
  const View& view_;
  const Overlay& overlay_;
  const Palette& palette_;
  double unit_;
  Box bounds_;
  bool tight_;
  std::vector<Box> taken_;
  std::vector<std::pair<Vec2, Vec2>> lines_;
  std::vector<PlacedLabel> placed_;
};

}  // namespace

std::vector<PlacedLabel> placeLabels(const Theme& theme, const View& view, const Overlay& overlay,
                                     const ViewStyle& look, const Rect& keepClear, double covered) {
  if (view.visible.empty()) return {};
  return Placer(theme, view, overlay, paletteOf(view, look)).placeAll(keepClear, covered);
}

Color plateColorOf(const View& view, const ViewStyle& look) {
  return {view.kind == ViewKind::camera && !look.clear ? view.frame->background : paletteOf(view, look).backdrop, 0.85};
}

void drawLabels(ImDrawList& list, const Theme& theme, const View& view, const Overlay& overlay, const ViewStyle& look,
                std::span<const PlacedLabel> labels, std::string_view lit) {
  if (view.visible.empty()) return;
  const Palette& palette = paletteOf(view, look);
  const float unit = theme.scale();
  const Vec2 low = view.visible.corner();
  const Vec2 high = low + view.visible.size();
  list.PushClipRect(im(low), im(high));
  for (const PlacedLabel& label : labels) {
    if (!label.leader) continue;
    list.AddLine(im(*label.leader), im(glm::clamp(*label.leader, label.low, label.high)),
                 packed(faded(label.color, 0.7)), unit);
  }
  for (const PlacedLabel& label : labels) {
    const bool isLit = areLinked(label.symbol, lit);
    const Color plate = isLit ? label.color : plateColorOf(view, look);
    list.AddRectFilled(im(label.low), im(label.high), packed(plate), 4 * unit);
    list.AddText(label.font, static_cast<float>(label.size), im(label.textAt),
                 packed(isLit ? Color(palette.backdrop, 1) : label.color), label.text.c_str());
    if (!label.swatch) continue;
    const ImVec2 from = im(label.low + 2.0 * unit);
    const ImVec2 to = im(label.low + (label.high.y - label.low.y - 2 * unit));
    list.AddRectFilled(from, to, packed(*label.swatch), 2 * unit);
    list.AddRect(from, to, packed(palette.faint), 2 * unit);
  }
  compat::pushFont(theme.large);
  const std::string prompt = wrapped(overlay.prompt, static_cast<float>(view.visible.width));
  list.AddText(im((low + high - vec(ImGui::CalcTextSize(prompt.c_str()))) / 2.0), packed(palette.light),
               prompt.c_str());
  ImGui::PopFont();
  list.PopClipRect();

  if (view.visible.x > view.rect.x) {  // A wipe, with its handle.
    const Vec2 middle(low.x, (low.y + high.y) / 2);
    list.AddLine(im(low), im({low.x, high.y}), packed(palette.text), 2 * unit);
    list.AddCircleFilled(im(middle), 12 * unit, packed(palette.text));
    list.AddText(im(middle - vec(ImGui::CalcTextSize("⇄")) / 2.0), packed(Color(palette.backdrop, 1)), "⇄");
  }
}

}  // namespace pinhole::ui
