#include "app/app.h"
#include "app/sharing.h"

// The application's side of links: the address that follows the state, Share, and opening one.

namespace pinhole {

namespace {

/// Whether the link leads to a step of the lesson that is open.
bool staysWithin(const Link& link, const Editor& editor, const std::string& siteFolder) {
  if (!link.step) return false;
  if (!link.namesDocument()) return true;
  try {
    const Link open = linkOf(editor, siteFolder);
    const auto nameOf = [](const Link& of) {
      return formatLink({.lesson = of.lesson, .files = of.files, .document = of.document});
    };
    return nameOf(open) == nameOf(link);
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::string App::fragment() {
  const Session& session = workspace_.editor.session();
  try {
    const Link link = linkOf(workspace_.editor, platform_.siteFolder());
    if (link == Link()) return {};
    if (std::string whole = formatLink(link); whole.size() <= kLongestLink) return whole;
  } catch (const std::runtime_error&) {  // Share says why.
  }
  return session.step ? formatLink({.step = static_cast<int>(*session.step) + 1, .answered = session.answered}) : "";
}

ui::Share App::share() {
  std::string site = workspace_.editor.session().document.site;
  if (site.empty()) site = workspace_.preferences.site;
  if (site.empty()) site = platform_.siteAddress();
  return shareOf(workspace_.editor, site, platform_.siteFolder());
}

void App::openLink(const std::string& fragment, bool first) {
  redraw();
  try {
    const Link link = parseLink(fragment);
    LinkRequest request = requestOf(link, platform_.siteFolder());
    if (first) {
      if (!link.namesDocument()) request.start.step.reset();
      return workspace_.loader.start(request.open, request.start, {});
    }
    const ui::Context c = ui_.context(views_);
    if (!staysWithin(link, c.editor, platform_.siteFolder())) {
      return ui::unlessUnsaved(c, [this, request] { workspace_.loader.open(request.open, request.start); });
    }
    if (c.editor.session().document.steps.empty()) return;  // The lesson that this step was of has been closed.
    ui::glide(c, [&] { c.editor.session() = atStart(c.editor.session(), request.start, c.editor.pin); });
  } catch (const std::runtime_error& error) {
    if (first) workspace_.loader.start({}, {}, {});
    workspace_.say(error.what(), true);
  }
}

}  // namespace pinhole
