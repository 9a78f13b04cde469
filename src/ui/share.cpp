#include "ui/share.h"

#include <qrcodegen.hpp>

#include "ui/context.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

constexpr int kQuietZone = 4;

/// Whole pixels to a module, and a rectangle for each run of dark ones.
void drawCode(const Image& code, float room) {
  const float module = std::max(std::floor(room / static_cast<float>(code.width)), 1.0F);
  const float side = module * static_cast<float>(code.width);
  const Vec2 corner =
      glm::floor(vec(ImGui::GetCursorScreenPos()) + Vec2((ImGui::GetContentRegionAvail().x - side) / 2, 0));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + Vec2(side)), IM_COL32_WHITE);
  for (int y = 0; y < code.height; ++y) {
    const auto dark = [&](int x) { return x < code.width && code.pixel(x, code.height - 1 - y)[0] == 0; };
    for (int x = 0; x < code.width; ++x) {
      const int first = x;
      while (dark(x)) ++x;
      if (x > first)
        list.AddRectFilled(im(corner + Vec2(first, y) * double{module}), im(corner + Vec2(x, y + 1) * double{module}),
                           IM_COL32_BLACK);
    }
  }
  ImGui::Dummy({side, side});
}

void refresh(const Context& c) {
  c.state.share = c.host.share();
  c.state.qrCode = c.state.share.code.empty() ? Image() : qrCodeOf(c.state.share.code, 1);
  c.state.linkCopied = false;
}

void copyLink(const Context& c) {
  c.state.linkCopied = !c.state.share.url.empty();
  if (c.state.linkCopied) ImGui::SetClipboardText(c.state.share.url.c_str());
}

}  // namespace

Image qrCodeOf(const std::string& text, int scale) {
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
  const int side = (code.getSize() + 2 * kQuietZone) * scale;
  Image image{side, side, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side * 4, 255)};
  for (int i = 0; i < side * side; ++i) {
    const bool dark = code.getModule(i % side / scale - kQuietZone, (side - 1 - i / side) / scale - kQuietZone);
    if (dark) std::fill_n(&image.rgba[static_cast<std::size_t>(i) * 4], 3, 0);
  }
  return image;
}

void showShare(const Context& c, bool copy) {
  refresh(c);
  if (copy) copyLink(c);
  c.state.asksForSite = c.state.share.url.empty();
  c.state.dialog = Dialog::share;
}

float shareDialogWidth(const Context& c) {
  return std::max(c.px(440),
                  0.94F * static_cast<float>(c.layout.all.height) - 2.5F * ImGui::GetFrameHeightWithSpacing());
}

void drawShare(const Context& c) {
  const Share& share = c.state.share;
  const bool stepAlone = !share.code.empty() && share.code != share.url;
  if (!share.code.empty()) {
    const float rows = 1.6F + (c.state.asksForSite ? 1.0F : 0) + (stepAlone ? 1.5F : 0) + (c.layout.compact ? 1.0F : 0);
    const float height = 0.94F * static_cast<float>(c.layout.all.height) - rows * ImGui::GetFrameHeightWithSpacing();
    drawCode(c.state.qrCode, std::min(ImGui::GetContentRegionAvail().x, height));
  }
  if (stepAlone) paragraph("The code holds this step alone; the link holds the whole lesson.", c.theme.palette().faint);
  paragraph(share.problem, c.theme.palette().light);
  if (c.state.asksForSite) {
    std::string& own = c.editor.session().document.site;
    if (textBox("##site", own.empty() ? c.preferences.site : own, {rowLabel(c, "Site"), 0})) refresh(c);
    spot(c, "Site");
  }
  if (button(c, "Close")) closeUppermost(c);
  if (!share.url.empty() && nextButton(c, c.state.linkCopied ? "Link copied ✓" : "Copy the link", true)) copyLink(c);
  if (nextButton(c, "Site…", c.state.asksForSite)) c.state.asksForSite = !c.state.asksForSite;
  if (!share.problem.empty() && nextButton(c, "Publish as one page…")) chooseFile(c, Purpose::publish);
}

}  // namespace pinhole::ui
