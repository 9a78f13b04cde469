#include "ui/shader_code.h"

#include <imgui_stdlib.h>

#include <algorithm>

#include "glsl/lexer.h"
#include "scene/value.h"
#include "ui/compat.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

using glsl::LexemeKind;

constexpr double kDimmed = 0.45;

struct Piece {
  std::string_view text;
  Color color;
};

Color colorOf(const glsl::Lexeme& lexeme, bool directive, const Palette& palette) {
  if (lexeme.kind == LexemeKind::comment) return palette.faint;
  if (directive || glsl::isKeyword(lexeme.text)) return palette.picked;
  if (lexeme.kind == LexemeKind::number) return palette.axes[0];
  return glsl::isTypeName(lexeme.text) || lexeme.text.starts_with("gl_") ? palette.axes[2] : palette.text;
}

/// The coloured pieces of each line.
std::vector<std::vector<Piece>> linesOf(std::string_view text, const Palette& palette) {
  std::vector<std::vector<Piece>> lines(1);
  std::string_view previous;
  for (const glsl::Lexeme& lexeme : glsl::lex(text)) {
    const Color color = colorOf(lexeme, lexeme.text == "#" || previous == "#", palette);
    previous = lexeme.text;
    for (std::string_view rest = lexeme.text; !rest.empty();) {  // A comment has words and lines of its own.
      const std::size_t length = std::clamp<std::size_t>(rest.find_first_of(" \n"), 1, rest.size());
      if (rest[0] == '\n') lines.emplace_back();
      if (rest[0] != '\n') lines.back().push_back({rest.substr(0, length), color});
      rest.remove_prefix(length);
    }
  }
  return lines;
}

/// Not rounded, so that pieces add up to what the text box measures.
float widthOf(std::string_view text) {
  return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void drawText(const Vec2& at, std::string_view text, const Color& color) {
  ImGui::GetWindowDrawList()->AddText(im(at), packed(color), text.data(), text.data() + text.size());
}

void drawRemark(const WidgetContext& c, const Vec2& at, std::string_view text, const Remark& remark) {
  const Vec2 size(widthOf(text), ImGui::GetTextLineHeight());
  ImGui::GetWindowDrawList()->AddRectFilled(im(at - Vec2(c.px(2), -1)), im(at + size + Vec2(c.px(2), 0)),
                                            packed(faded(remark.color, remark.chosen ? 0.35 : 0.12)), c.px(3));
  drawText(at, text, remark.color);
}

/// The child window that both forms lie in, with its gutter.
class CodeArea {
 public:
  CodeArea(const WidgetContext& c, const char* id, const CodeView& view, ImGuiWindowFlags flags) : c_(c), view_(view) {
    compat::pushFont(c.theme.mono);
    ImGui::BeginChild(id, {0, 0}, false, flags);
    // Only an outline, since a software rasterizer takes milliseconds to fill so large an area.
    const Vec2 low = vec(ImGui::GetWindowPos());
    ImGui::GetWindowDrawList()->AddRect(im(low + 1.0), im(low + vec(ImGui::GetWindowSize()) - 1.0),
                                        ImGui::GetColorU32(ImGuiCol_Border));
    corner = vec(ImGui::GetCursorScreenPos()) + Vec2(0, c.px(4));
    gutter = widthOf("000") + c.px(8);
    height = ImGui::GetTextLineHeight();
  }
  ~CodeArea() {
    ImGui::EndChild();
    spot(c_, "code");
    ImGui::PopFont();
  }
  CodeArea(const CodeArea&) = delete;
  CodeArea& operator=(const CodeArea&) = delete;

  bool shows(double y) const {
    return y + height >= ImGui::GetWindowPos().y && y <= ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
  }

  /// Draws a line's number, and its background if it is wrong. Returns its marks.
  const LineMarks& beginLine(int line, double y) const {
    static const LineMarks kNone;
    const auto found = view_.marks.find(line);
    const LineMarks& marks = found != view_.marks.end() ? found->second : kNone;
    if (line == view_.scrollTo) ImGui::SetScrollY(static_cast<float>(y - corner.y) - ImGui::GetWindowHeight() / 3);
    if (!shows(y)) return marks;
    const Palette& palette = c_.theme.palette();
    const double left = ImGui::GetWindowPos().x;
    if (marks.wrong) {
      ImGui::GetWindowDrawList()->AddRectFilled(im(Vec2(left, y)), im(Vec2(left + ImGui::GetWindowWidth(), y + height)),
                                                packed(faded(palette.wrong, 0.2)));
    }
    const std::string number = std::to_string(line);
    drawText({corner.x + gutter - c_.px(8) - widthOf(number), y}, number, marks.wrong ? palette.wrong : palette.faint);
    return marks;
  }

  Vec2 corner{0};
  float gutter = 0;
  float height = 0;

 private:
  const WidgetContext& c_;
  const CodeView& view_;
};

/// Draws the cursor, which is as unseen as the box's own text, and keeps it in view when it moves.
void showCursor(const WidgetContext& c, const CodeArea& area, std::string_view before) {
  const Vec2 offset(area.gutter + widthOf(before.substr(before.rfind('\n') + 1)),
                    area.height * static_cast<float>(std::ranges::count(before, '\n')));
  const Vec2 at = area.corner + offset;
  ImGui::GetWindowDrawList()->AddRectFilled(im(at), im(at + Vec2(std::max(c.px(1.5), 1.0F), area.height)),
                                            packed(c.theme.palette().text));
  const ImGuiID id = ImGui::GetID("cursor");
  const int state = static_cast<int>(before.size()) + static_cast<int>(ImGui::GetWindowHeight()) * 4096;
  if (ImGui::GetStateStorage()->GetInt(id) == state) return;
  ImGui::GetStateStorage()->SetInt(id, state);
  const Vec2 room = glm::max(vec(ImGui::GetWindowSize()) - Vec2(c.px(40), 3 * area.height), 0.0);
  const Vec2 scroll = glm::clamp(Vec2(ImGui::GetScrollX(), ImGui::GetScrollY()), offset - room,
                                 glm::max(offset - Vec2(area.gutter, 0), offset - room));
  ImGui::SetScrollX(static_cast<float>(scroll.x));
  ImGui::SetScrollY(static_cast<float>(scroll.y));
}

}  // namespace

bool editCode(const WidgetContext& c, std::string& text, const CodeView& view) {
  const CodeArea area(c, "code", view, ImGuiWindowFlags_HorizontalScrollbar);
  if (c.input.slide() != 0 && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) {
    ImGui::SetScrollX(ImGui::GetScrollX() + static_cast<float>(c.input.slide()));
  }
  // The text box is as large as its text and draws none of it, so that the coloured text under it scrolls with it.
  Vec2 at = area.corner;
  double right = 0;
  int number = 0;
  for (const std::vector<Piece>& line : linesOf(text, c.theme.palette())) {
    const LineMarks& marks = area.beginLine(++number, at.y);
    at.x = area.corner.x + area.gutter;
    for (const Piece& piece : line) {
      if (area.shows(at.y)) drawText(at, piece.text, faded(piece.color, marks.dim ? kDimmed : 1));
      at.x += widthOf(piece.text);
    }
    for (const Remark& remark : marks.remarks) {
      at.x += c.px(14);
      if (area.shows(at.y)) drawRemark(c, at, remark.text, remark);
      at.x += widthOf(remark.text);
    }
    right = std::max(right, at.x);
    at.y += area.height;
  }
  const Vec2 needed = Vec2(right + c.px(40) - area.gutter, at.y + 2 * area.height) - area.corner;
  ImGui::SetCursorPosX(area.gutter - c.px(4));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(c.px(4), c.px(4)));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, 0U);
  ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, packed(faded(c.theme.palette().good, 0.3)));
  int cursor = -1;
  const auto noteCursor = [](ImGuiInputTextCallbackData* data) {
    *static_cast<int*>(data->UserData) = data->CursorPos;
    return 0;
  };
  const bool changed = ImGui::InputTextMultiline(
      "##code", &text, im(glm::max(needed, vec(ImGui::GetContentRegionAvail()))),
      ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoHorizontalScroll | ImGuiInputTextFlags_CallbackAlways,
      noteCursor, &cursor);
  ImGui::PopStyleColor(3);
  ImGui::PopStyleVar();
  if (cursor >= 0 && !changed) showCursor(c, area, std::string_view(text).substr(0, cursor));
  return changed;
}

std::optional<glsl::VariableName> listCode(const WidgetContext& c, std::string_view text, const CodeView& view) {
  const CodeArea area(c, "listing", view, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const double left = area.corner.x + area.gutter;
  const double right = area.corner.x + ImGui::GetContentRegionAvail().x - c.px(4);
  std::optional<glsl::VariableName> clicked;
  Vec2 at = area.corner;
  int number = 0;
  int buttons = 0;
  for (const std::vector<Piece>& line : linesOf(text, c.theme.palette())) {
    const LineMarks& marks = area.beginLine(++number, at.y);
    at.x = left;
    double indent = left + widthOf("    ");
    for (std::size_t i = 0; i < line.size() && trimmed(line[i].text).empty(); ++i) indent += widthOf(line[i].text);
    indent = std::min(indent, glm::mix(left, right, 0.25));
    const auto makeRoomFor = [&](std::string_view piece) {
      if (at.x + widthOf(piece) > right && at.x > indent) at = {indent, at.y + area.height};
    };
    for (const Piece& piece : line) {
      if (piece.text != " ") makeRoomFor(piece.text);
      if (area.shows(at.y)) drawText(at, piece.text, faded(piece.color, marks.dim ? kDimmed : 1));
      at.x += widthOf(piece.text);
    }
    for (const Remark& remark : marks.remarks) {
      at.x += c.px(14);
      const std::string rows = wrapped(remark.text, static_cast<float>(right - indent));
      for (const std::string_view row : split(rows, "\n")) {
        makeRoomFor(row.data() == rows.data() ? remark.text : std::string(200, ' '));
        if (area.shows(at.y)) drawRemark(c, at, row, remark);
        if (remark.variable) {
          ImGui::SetCursorScreenPos(im(at));
          ImGui::PushID(++buttons);
          if (ImGui::InvisibleButton("value", {widthOf(row), area.height})) clicked = remark.variable;
          ImGui::PopID();
          spot(c, remark.variable->text());
        }
        at.x += widthOf(row);
      }
    }
    at.y += area.height;
  }
  ImGui::SetCursorScreenPos(im(Vec2(left, at.y)));
  ImGui::Dummy({1, 1});
  return clicked;
}

}  // namespace pinhole::ui
