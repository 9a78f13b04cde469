#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "ui/compat.h"
#include "ui/panel_context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

constexpr double kGlowSeconds = 0.8;

float widthOf(const std::string& text) {
  return ImGui::CalcTextSize(text.c_str()).x;
}

/// With fewer digits where all of them would not fit.
std::string fitted(double number, float width) {
  std::string text = shortNumber(number);
  for (int digits = 5; digits > 0 && widthOf(withMinusSigns(text)) > width; --digits)
    text = fmt::format("{:.{}g}", number, digits);
  return withMinusSigns(text);
}

/// Draws numbers right-aligned in equal columns.
void drawNumbers(const PanelContext& c, std::span<const double> numbers, const Vec2& at, float column, bool colored,
                 bool held) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::string text = held ? "?" : fitted(numbers[i], column - c.px(7));
    const Palette& palette = c.theme.palette();
    ImGui::GetWindowDrawList()->AddText(im(at + Vec2(column * static_cast<float>(i + 1) - widthOf(text) - c.px(3), 0)),
                                        packed(colored && i < 3 ? palette.axes[i] : palette.text), text.c_str());
  }
}

/// Single values line up on the left, and vectors in four columns that all rows share.
void drawRow(const PanelContext& c, const Line& line) {
  const std::vector<double> numbers = line.quantity.numbers();
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float room = ImGui::GetContentRegionAvail().x;
  const float height = ImGui::GetTextLineHeight();
  const float labelEnd = widthOf(line.label) + c.px(8);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string& name = line.quantity.name;
  linkRect(c.state.links, name, corner - Vec2(c.px(4), c.px(2)), corner + Vec2(room, height + c.px(2)));
  list.AddText(im(corner), packed(colorOf(c.state.links.colors, name).value_or(c.theme.palette().text)),
               line.label.c_str());
  if (line.swatch) {
    const Vec2 low = corner + Vec2(room - height - c.px(3), 0);
    list.AddRectFilled(im(low), im(low + Vec2(height)), packed(Color(*line.swatch, 1)), c.px(3));
    list.AddRect(im(low), im(low + Vec2(height)), ImGui::GetColorU32(ImGuiCol_Border), c.px(3));
  }
  if (numbers.size() <= 1 || !line.quantity.wording.empty()) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(labelEnd, c.px(96)));
    const std::string text = line.quantity.text();
    paragraph((numbers.empty() ? text : withMinusSigns(text)) + " ");
    return;
  }
  const auto count = static_cast<float>(numbers.size());
  float column = std::min((room - c.px(66)) / 4, c.px(76));
  const float firstWidth = widthOf(fitted(numbers[0], column - c.px(7))) + c.px(3);
  const float start = std::max(c.px(66), labelEnd + firstWidth - column);
  column = std::min(column, (room - start) / count);
  drawNumbers(c, numbers, corner + Vec2(start, 0), column, line.coordinates, line.quantity.held);
  ImGui::Dummy({room, height});
}

void drawBrackets(const PanelContext& c, const Vec2& low, const Vec2& size) {
  for (const double x : {0.0, size.x}) {
    const double hook = x == 0 ? c.px(5) : -c.px(5);
    const std::array points{im(low + Vec2(x + hook, 0)), im(low + Vec2(x, 0)), im(low + Vec2(x, size.y)),
                            im(low + Vec2(x + hook, size.y))};
    for (int i = 0; i < 3; ++i) {
      ImGui::GetWindowDrawList()->AddLine(points[i], points[i + 1], packed(c.theme.palette().faint), c.px(1.2));
    }
  }
}

/// In the largest type, up to a caption's, at which the columns fit.
void drawFormula(const PanelContext& c, const Line& line) {
  const auto side = static_cast<std::size_t>(line.quantity.side());
  const double room = ImGui::GetContentRegionAvail().x - c.px(3);
  // Only the view matrix and the products are written in the figure's symbols: elsewhere n is near, and c a cotangent.
  const bool linked = line.quantity.name == "view.matrix" || line.quantity.name == "vectors.matrix";
  const SymbolColors colors = linked ? c.state.links.colors : SymbolColors();
  std::vector<TypeBox> cells;
  std::vector<double> widths;
  double spare = -1;
  for (double size = Theme::kLargeSize; spare < 0 && size >= 9; size -= 2) {
    cells.clear();
    widths.assign(side, 0);
    for (const std::string& symbol : line.symbols) {
      double& width = widths[cells.size() % side];
      cells.push_back(typeset(c.theme, parseFormula(symbol), colors, c.px(size)));
      width = std::max(width, cells.back().width + c.px(7));
    }
    spare = room - c.px(8) - std::accumulate(widths.begin(), widths.end(), 0.0);
  }
  const Vec2 low = vec(ImGui::GetCursorScreenPos()) + Vec2(c.px(1), 0);
  Vec2 at = low + Vec2(0, c.px(3));
  for (std::size_t first = 0; first + side <= cells.size(); first += side) {
    const auto row = std::span(cells).subspan(first, side);
    at = {low.x + c.px(4), at.y + std::ranges::max(row, {}, &TypeBox::ascent).ascent};
    for (std::size_t i = 0; i < side; ++i) {
      const double column = widths[i] + spare / static_cast<double>(side);
      const bool zero = line.symbols[first + i] == "0";
      drawType(*ImGui::GetWindowDrawList(), c.theme, row[i], at + Vec2((column - row[i].width) / 2, 0), colors,
               zero ? c.theme.palette().faint : c.theme.palette().text);
      at.x += column;
    }
    at.y += std::ranges::max(row, {}, &TypeBox::descent).descent + c.px(3);
  }
  const Vec2 size(room, at.y - low.y);
  drawBrackets(c, low, size);
  ImGui::Dummy(im(size));
}

/// A class cannot scroll, so while presenting the window does it for a matrix that the presenter is changing.
void bringIntoView(const PanelContext& c, double top, double bottom) {
  if (!c.state.presenting || c.state.measuring || c.state.motion.moving()) return;
  const double above = std::min(top - ImGui::GetWindowPos().y, 0.0);
  const double below = std::max(bottom + c.px(2) - ImGui::GetWindowPos().y - ImGui::GetWindowHeight(), 0.0);
  if (above + below != 0) ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(above + below));
}

void drawMatrix(const PanelContext& c, const Line& line, const std::string& id, Detail detail) {
  if (line.text.empty()) {
    paragraph(line.label, c.theme.palette().faint);
  } else {
    drawLinkedType(c, c.state.links, typeset(c.theme, parseFormula(line.text), {}, c.px(Theme::kBodySize)),
                   c.theme.palette().faint);
  }
  if (detail == Detail::formulas && !line.symbols.empty()) drawFormula(c, line);
  const int side = line.quantity.side();
  const Vec2 low = vec(ImGui::GetCursorScreenPos()) + Vec2(c.px(1), 0);
  const Vec2 size(ImGui::GetContentRegionAvail().x - c.px(3),
                  (ImGui::GetTextLineHeight() + c.px(2.5)) * static_cast<float>(side));
  const Vec2 cell = (size - Vec2(c.px(10), 0)) / static_cast<double>(side);

  const std::vector<double> numbers = line.quantity.numbers();
  linkRect(c.state.links, id, low, low + size);
  Glow& glow = c.state.glows[id];
  if (glow.values.size() != numbers.size()) glow = {numbers, std::vector<double>(numbers.size(), -1e9)};
  const auto changedNow = [&](const auto& entry) { return std::ranges::count(entry.second.changedAt, c.now) > 0; };
  const bool firstToChange = std::ranges::none_of(c.state.glows, changedNow);
  for (int i = 0; i < side * side; ++i) {
    if (shortNumber(std::exchange(glow.values[i], numbers[i])) != shortNumber(numbers[i])) {
      glow.changedAt[i] = c.now;
      c.state.busyUntil = c.now + kGlowSeconds;
    }
    const Vec2 corner = low + Vec2(c.px(5), 0) + cell * Vec2(i % side, i / side);
    if (const double strength = 1 - (c.now - glow.changedAt[i]) / kGlowSeconds; strength > 0) {
      ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + cell - 1.0),
                                                packed(faded(c.theme.palette().light, 0.3 * strength)), c.px(3));
    }
    if (i % side != 0) continue;
    // The first three columns are the images of x, y and z.
    drawNumbers(c, std::span(numbers).subspan(i, side), corner + Vec2(0, c.px(1)), static_cast<float>(cell.x), true,
                line.quantity.held);
  }
  drawBrackets(c, low, size);
  if (firstToChange && std::ranges::count(glow.changedAt, c.now) > 0) bringIntoView(c, low.y, low.y + size.y);

  editMatrix(c, line.quantity, low, size);
}

void drawPlot(const PanelContext& c, const Line& line) {
  const Palette& palette = c.theme.palette();
  paragraph(line.label, palette.faint);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 low = vec(ImGui::GetCursorScreenPos()) + Vec2(c.px(14), c.px(4));
  const Vec2 size(ImGui::GetContentRegionAvail().x - c.px(18), c.px(110));
  const auto place = [&](const Vec2& p) { return im(low + size * Vec2(p.x, 1 - p.y)); };
  list.AddRectFilled(im(low), im(low + size), ImGui::GetColorU32(ImGuiCol_Header));
  const std::vector<double> numbers = line.quantity.numbers();
  const auto last = static_cast<double>(numbers.size()) - 1;
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    const auto x = static_cast<double>(i);
    list.AddLine(place({(x - 1) / last, numbers[i - 1]}), place({x / last, numbers[i]}), packed(palette.good),
                 c.px(2.2));
  }
  if (line.marker) list.AddCircleFilled(place(*line.marker), c.px(4.5), packed(palette.picked));
  const float height = ImGui::GetTextLineHeight();
  list.AddText(im(low - Vec2(c.px(14), c.px(3))), packed(palette.faint), "1");
  list.AddText(im(low + Vec2(-c.px(14), size.y - height)), packed(palette.faint), "0");
  list.AddText(im(low + Vec2(0, size.y + c.px(2))), packed(palette.faint), line.symbols[0].c_str());
  list.AddText(im(low + size + Vec2(-widthOf(line.symbols[1]), c.px(2))), packed(palette.faint),
               line.symbols[1].c_str());
  ImGui::Dummy(im(size + Vec2(0, height + c.px(8))));
}

}  // namespace

void readout(const PanelContext& c, std::string_view name, Detail detail) {
  const ReadoutInfo* info = findReadout(name);
  if (info == nullptr) return;
  pinReadout(c, *info);
  const Readout lines = linesOf(name, c.frame(), c.measured, c.state.measuring ? Hold() : c.editor.session().hold());
  for (const Line& line : lines) {
    if (detail == Detail::matrices && line.kind != Line::Kind::matrix && !line.aboutMatrix) continue;
    if (detail != Detail::matrices && lines.size() > 1) pinRow(c, *info, lines, line);
    switch (line.kind) {
      case Line::Kind::heading:
      case Line::Kind::note: paragraph(line.text, c.theme.palette().faint); break;
      case Line::Kind::warning:
        paragraph(line.text, line.fault ? c.theme.palette().wrong : c.theme.palette().text);
        break;
      case Line::Kind::row: drawRow(c, line); break;
      case Line::Kind::plot: drawPlot(c, line); break;
      case Line::Kind::matrix: {
        Line titled = line;
        if (detail == Detail::matrices) std::tie(titled.label, titled.text) = std::pair(info->title, "");
        if (detail == Detail::matrices && info->name == "normal") titled.label += ": " + line.label;
        drawMatrix(c, titled, fmt::format("{}.{}", info->name, line.id), detail);
      }
    }
  }
}

}  // namespace pinhole::ui
