#include <algorithm>

#include "ui/compat.h"
#include "ui/context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

struct Box {
  Vec2 low;
  Vec2 high;

  double overlap(const Box& other) const {
    const Vec2 common = glm::max(glm::min(high, other.high) - glm::max(low, other.low), 0.0);
    return common.x * common.y;
  }
};

/// The place on the wished side of `at`, or else the nearest one that is free and inside `bounds`.
Box placeLabel(const Vec2& at, const Vec2& away, const Vec2& size, double gap, const Box& bounds,
               const std::vector<Box>& taken) {
  Box best{};
  double least = std::numeric_limits<double>::infinity();
  for (const double reach : {gap, gap + size.y * 0.7, gap + size.y * 1.5}) {
    for (const double eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
      const double angle = std::atan2(-away.y, away.x) + glm::radians(45 * eighths);
      const Vec2 way(std::cos(angle), std::sin(angle));
      const Vec2 middle = at + way * reach + glm::clamp(way * 1.5, -1.0, 1.0) * size / 2.0;
      const Vec2 low = glm::round(glm::max(glm::min(middle - size / 2.0, bounds.high - size), bounds.low));
      const Box box{low, low + size};
      double overlap = 0;
      for (const Box& other : taken) overlap += box.overlap(other);
      if (overlap == 0) return box;
      if (overlap < least) std::tie(least, best) = std::pair(overlap, box);
    }
  }
  return best;
}

}  // namespace

void drawLabels(ImDrawList& list, const Theme& theme, const View& view, const Overlay& overlay, const ViewStyle& look) {
  if (view.visible.empty()) return;
  const Palette& palette = paletteOf(view, look);
  const double unit = theme.scale();
  const Box bounds{view.visible.corner(), view.visible.corner() + view.visible.size()};
  const Vec2 padding = Vec2(3, 1) * unit;
  std::vector<Box> taken;
  const auto sizeOf = [&](const std::string& text) { return vec(ImGui::CalcTextSize(text.c_str())) + padding * 2.0; };
  const auto write = [&](const Box& box, const std::string& text, const Color& color, double indent = 0) {
    list.AddRectFilled(im(box.low), im(box.high), packed(Color(palette.backdrop, 0.72)), static_cast<float>(4 * unit));
    list.AddText(im(box.low + padding + Vec2(indent, 0)), packed(color), text.c_str());
    taken.push_back(box);
  };
  list.PushClipRect(im(bounds.low), im(bounds.high));

  // The title and the legend keep close to a letterboxed picture.
  const double bar = view.kind == ViewKind::camera ? view.frame->viewport.y : 0;
  const double legendHeight = static_cast<double>(overlay.legend.size()) * 19 * unit + 10 * unit;
  const bool tight = std::min(view.rect.width, view.rect.height) < 330 * unit;
  if (!overlay.title.empty()) {
    compat::pushFont(view.title.empty() || tight ? theme.body : theme.large);
    // A variant's title says what is being compared, so it must be read whole even in a narrow strip.
    const std::string title =
        view.title.empty() ? overlay.title : wrapped(overlay.title, static_cast<float>(view.visible.width - 14 * unit));
    const Vec2 corner = bounds.low + 6 * unit + Vec2(0, std::max(bar - 32 * unit, 0.0));
    write({corner, corner + sizeOf(title)}, title, palette.text);
    ImGui::PopFont();
  }
  compat::pushFont(theme.body);
  Vec2 corner(bounds.low.x + 6 * unit, bounds.high.y - 6 * unit - std::max(bar - legendHeight, 0.0));
  for (auto entry = overlay.legend.rbegin(); entry != overlay.legend.rend(); ++entry) {
    const Vec2 size = sizeOf(entry->text);
    corner.y -= size.y + unit;
    write({corner, corner + size + Vec2(size.y, 0)}, entry->text, palette.text, size.y);
    list.AddRectFilled(im(corner + 2 * unit), im(corner + size.y - 2 * unit), packed(entry->color),
                       static_cast<float>(2 * unit));
    list.AddRect(im(corner + 2 * unit), im(corner + size.y - 2 * unit), packed(palette.faint),
                 static_cast<float>(2 * unit));
  }
  ImGui::PopFont();

  compat::pushFont(tight ? theme.body : theme.large);
  for (const Label& label : overlay.top.labels) {
    const Vec2 at = view.rect.corner() + Vec2(label.at.x, view.rect.height - label.at.y);
    if (view.visible.contains(at))
      write(placeLabel(at, label.away, sizeOf(label.text), 7 * unit, bounds, taken), label.text, label.color);
  }
  const std::string prompt = wrapped(overlay.prompt, static_cast<float>(view.visible.width));
  list.AddText(im((bounds.low + bounds.high - vec(ImGui::CalcTextSize(prompt.c_str()))) / 2.0), packed(palette.light),
               prompt.c_str());
  ImGui::PopFont();
  list.PopClipRect();

  if (view.visible.x > view.rect.x) {  // A wipe, with its handle.
    const Vec2 middle(bounds.low.x, (bounds.low.y + bounds.high.y) / 2);
    list.AddLine(im(bounds.low), im({bounds.low.x, bounds.high.y}), packed(palette.text), static_cast<float>(2 * unit));
    list.AddCircleFilled(im(middle), static_cast<float>(12 * unit), packed(palette.text));
    list.AddText(im(middle - vec(ImGui::CalcTextSize("⇄")) / 2.0), packed(Color(palette.backdrop, 1)), "⇄");
  }
}

}  // namespace pinhole::ui
