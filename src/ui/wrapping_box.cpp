#include "ui/wrapping_box.h"

#include <imgui_stdlib.h>

#include <algorithm>

#include "ui/compat.h"
#include "ui/widgets.h"

// An invisible ImGui box does the editing, with its undo and clipboard, on the text as it is. The wrapped lines are
// drawn in its place, and whatever depends on where they break is told to it: clicks, Up, Down, Home and End.

namespace pinhole::ui {

namespace {

std::size_t nextCharacter(std::string_view text, std::size_t at) {
  do {
    ++at;
  } while (at < text.size() && (text[at] & 0xc0) == 0x80);
  return at;
}

/// Text broken into lines. Places are bytes into it.
class Lines {
 public:
  Lines(std::string_view text, float width) : text_(text) {
    float x = 0;
    std::size_t afterSpace = 0;
    for (std::size_t i = 0; i < text.size();) {
      const std::size_t next = nextCharacter(text, i);
      x += widthOf(i, next);
      if (text[i] == '\n') {
        starts_.push_back(next);
        x = 0;
      } else if (text[i] == ' ') {
        afterSpace = next;
      } else if (x > width && i > starts_.back()) {
        starts_.push_back(afterSpace > starts_.back() ? afterSpace : i);
        x = widthOf(starts_.back(), next);
      }
      i = next;
    }
  }

  int count() const { return static_cast<int>(starts_.size()); }
  std::size_t start(int line) const { return starts_[line]; }
  std::size_t end(int line) const { return line + 1 < count() ? starts_[line + 1] : text_.size(); }
  int lineOf(std::size_t place) const {
    return static_cast<int>(std::ranges::upper_bound(starts_, place) - starts_.begin()) - 1;
  }
  float xOf(std::size_t place) const { return widthOf(start(lineOf(place)), place); }
  float widthOf(std::size_t from, std::size_t to) const {
    return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text_.data() + from, text_.data() + to).x;
  }

  /// The nearest place on that line.
  std::size_t placeAt(int line, float x) const {
    if (line < 0) return 0;
    if (line >= count()) return text_.size();
    std::size_t place = start(line);
    while (place < text_.size()) {
      const std::size_t next = nextCharacter(text_, place);
      const float width = widthOf(place, next);
      if (x < width / 2 || lineOf(next) != line) break;
      x -= width;
      place = next;
    }
    return place;
  }

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_{0};
};

struct Editing {
  TextCursor& cursor;  ///< As it was in the frame before.
  Vec2 corner;         ///< Of the text.
  float width;
  bool moved = false;
};

void selectWord(TextCursor& cursor, std::string_view text) {
  const std::size_t space = cursor.place == 0 ? std::string_view::npos : text.find_last_of(" \n", cursor.place - 1);
  cursor.anchor = space == std::string_view::npos ? 0 : space + 1;
  cursor.place = std::min(text.find_first_of(" \n", cursor.place), text.size());
}

/// Returns whether the pointer or a key has placed the cursor by the wrapped lines.
bool steer(Editing& editing, std::string_view text) {
  const ImGuiIO& io = ImGui::GetIO();
  const Lines lines(text, editing.width);
  TextCursor& cursor = editing.cursor;
  cursor.place = std::min(cursor.place, text.size());
  cursor.anchor = std::min(cursor.anchor, text.size());
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
    const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (!pressed && !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return true;
    const Vec2 at = vec(io.MousePos) - editing.corner;
    cursor.place = lines.placeAt(static_cast<int>(std::floor(std::max(at.y, 0.0) / ImGui::GetTextLineHeight())),
                                 static_cast<float>(at.x));
    if (pressed && !io.KeyShift) cursor.anchor = cursor.place;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) selectWord(cursor, text);
    return true;
  }
  if (io.KeyCtrl) return false;
  const int line = lines.lineOf(cursor.place);
  if (compat::pressed(Key::up) || compat::pressed(Key::down)) {
    cursor.place = lines.placeAt(line + (compat::pressed(Key::up) ? -1 : 1), lines.xOf(cursor.place));
  } else if (compat::pressed(Key::home) || compat::pressed(Key::end)) {
    cursor.place = lines.placeAt(line, compat::pressed(Key::home) ? 0 : FLT_MAX);
  } else {
    return false;
  }
  if (!io.KeyShift) cursor.anchor = cursor.place;
  return true;
}

int followCursor(ImGuiInputTextCallbackData* data) {
  Editing& editing = *static_cast<Editing*>(data->UserData);
  TextCursor& cursor = editing.cursor;
  const std::size_t before = cursor.place;
  if (steer(editing, {data->Buf, static_cast<std::size_t>(data->BufTextLen)})) {
    data->SelectionStart = static_cast<int>(cursor.anchor);
    data->SelectionEnd = data->CursorPos = static_cast<int>(cursor.place);
  } else {
    const int other = data->SelectionStart == data->CursorPos ? data->SelectionEnd : data->SelectionStart;
    cursor.place = data->CursorPos;
    cursor.anchor = data->HasSelection() ? other : data->CursorPos;
  }
  editing.moved = cursor.place != before;
  return 0;
}

void drawLines(const WidgetContext& c, std::string_view text, const Editing& editing, bool active) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Lines lines(text, editing.width);
  const float height = ImGui::GetTextLineHeight();
  const auto at = [&](float x, int line) { return editing.corner + Vec2(x, height * static_cast<float>(line)); };
  const std::size_t place = std::min(editing.cursor.place, text.size());
  for (int i = 0; i < lines.count(); ++i) {
    const std::size_t from = std::max(std::min(place, editing.cursor.anchor), lines.start(i));
    const std::size_t to = std::min(std::max(place, editing.cursor.anchor), lines.end(i));
    if (active && from < to) {
      list.AddRectFilled(im(at(lines.xOf(from), i)), im(at(lines.widthOf(lines.start(i), to), i + 1)),
                         ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
    }
    list.AddText(im(at(0, i)), ImGui::GetColorU32(ImGuiCol_Text), text.data() + lines.start(i),
                 text.data() + lines.end(i));
  }
  if (!active) return;
  const Vec2 top = at(std::min(lines.xOf(place), editing.width), lines.lineOf(place));
  list.AddRectFilled(im(top), im(top + Vec2(std::ceil(c.px(1)), height)), ImGui::GetColorU32(ImGuiCol_Text));
  // A phone's keyboard covers the cursor without moving it.
  if (c.input.busy() || (!editing.moved && !c.input.byTouch())) return;
  const float y = im(top).y - ImGui::GetWindowPos().y;
  const float below = y + 1.5F * height - ImGui::GetWindowHeight();
  if (y < 0 || below > 0) ImGui::SetScrollY(ImGui::GetScrollY() + (y < 0 ? y : below));
}

}  // namespace

bool wrappingBox(const WidgetContext& c, const char* name, std::string& text, int leastLines) {
  const Vec2 low = vec(ImGui::GetCursorScreenPos());
  const Vec2 padding(ImGui::GetStyle().FramePadding.x, c.px(5));
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
  TextCursor cursor = c.state.textCursor;
  Editing editing{.cursor = cursor, .corner = low + padding, .width = width - 2 * im(padding).x};
  // One line is spare, so that the invisible box has nothing to scroll.
  const int rows = std::max(Lines(text, editing.width).count() + 1, leastLines);
  const Vec2 size(width, std::max<double>(ImGui::GetTextLineHeight() * static_cast<float>(rows) + 2 * padding.y,
                                          ImGui::GetFrameHeight()));
  ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(low + size), ImGui::GetColorU32(ImGuiCol_FrameBg),
                                            ImGui::GetStyle().FrameRounding);

  ImGui::PushID(name);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1e-3F);  // At 0 ImGui would skip it.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(padding));
  const bool changed =
      ImGui::InputTextMultiline("##text", &text, im(size), ImGuiInputTextFlags_CallbackAlways, followCursor, &editing);
  ImGui::PopStyleVar(2);
  ImGui::PopID();
  const bool active = ImGui::IsItemActive();
  if (active) {
    c.state.textCursor = cursor;
    c.state.textCursor.box = name;
  }
  if (ImGui::IsItemVisible()) {
    const glm::ivec2 corner(low);
    c.state.spots[name] = {corner.x, corner.y, static_cast<int>(size.x), static_cast<int>(size.y)};
  }
  drawLines(c, text, editing, active);
  return changed;
}

}  // namespace pinhole::ui
