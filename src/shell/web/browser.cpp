#include "shell/web/browser.h"

#include "platform/errors.h"
#include "scene/document_json.h"
#include "scene/link.h"
#include "shell/web/webgl.h"

namespace pinhole::web {

using emscripten::val;
using ui::Purpose;

namespace {

/// The folders in which web/file-store.js puts the user's files, and the site's, mean nothing to the user.
std::string withoutOwnFolders(std::string text) {
  constexpr std::size_t kBoxLength = std::string_view("/files/0123456789abcdef/").size();
  const std::pair<std::string, std::size_t> folders[]{{"/files/", kBoxLength},
                                                      {std::string(kSiteFolder) + '/', kSiteFolder.size() + 1}};
  for (const auto& [start, length] : folders) {
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos; ++at) {
      if (at == 0 || text[at - 1] == ' ') text.erase(at, length);
    }
  }
  return text;
}

std::optional<Link> linkIn(const std::string& fragment) {
  try {
    return parseLink(fragment);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Browser::Browser(const val& page, const ui::Screen& screen)
    : Browser(page, screen, std::make_unique<PageStorage>(page["files"])) {}

Browser::Browser(const val& page, const ui::Screen& screen, std::unique_ptr<PageStorage> storage)
    : Platform(*storage), page_(page), pageStorage_(std::move(storage)), app_(*this, screen) {}

void Browser::start(const std::string& fragment, const std::string& file) {
  if (file.empty() || opensAlone(fragment)) return app_.openLink(fragment, true);
  Start place;
  if (const std::optional<Link> link = linkIn(fragment)) place = {.step = link->step, .answered = link->answered};
  app_.workspace().loader.start({.files = {file}}, place, {});
}

bool Browser::opensAlone(const std::string& fragment) {
  const std::optional<Link> link = linkIn(fragment);
  return !link || link->namesDocument() || (!link->step && !link->set.empty());
}

std::string Browser::snapshot() {
  app_.workspace().autosave.flush(false);
  return formatSession(app_.workspace().editor.session());
}

bool Browser::resume(const std::string& snapshot, bool unsaved) {
  Workspace& workspace = app_.workspace();
  try {
    Session session = parseSession(snapshot, "This tab's work");
    ++workspace.openings;
    workspace.replace(std::move(session));
  } catch (const InputError&) {
    return false;
  }
  workspace.editor.forgetHistory();
  workspace.editor.markSaved();
  if (unsaved) workspace.editor.markUnsaved();
  workspace.autosave.flush(false);
  return true;
}

void Browser::newContext() {
  loadWebGl(page_);
  app_.dropGraphics();
}

double Browser::update(double now) {
  const bool draws = app_.update(now);
  for (ui::Message& message : app_.workspace().status.messages) message.text = withoutOwnFolders(message.text);
  if (draws) return 0;
  return std::max(app_.nextUpdate().value_or(std::numeric_limits<double>::infinity()) - now, 0.001);
}

std::string Browser::frame(double now) {
  try {
    app_.frame(now, 0);
    fetchFontIfNeeded();
    return {};
  } catch (const std::bad_alloc&) {
    return "this scene is too large for this device";
  } catch (const std::exception& error) {
    return error.what();
  }
}

void Browser::fetchFontIfNeeded() {
  if (fontAsked_ || app_.ui().themeFor({}).text.empty()) return;
  fontAsked_ = true;
  page_.call<void>("fetchFont");
}

std::vector<GlyphImage> Browser::drawGlyphs(std::string_view characters) {
  const val drawn = page_.call<val>("drawGlyphs", std::string(characters), kGlyphEm, kGlyphRows, kGlyphBaseline);
  std::vector<GlyphImage> glyphs;
  for (const val& glyph : emscripten::vecFromJSArray<val>(drawn)) {
    glyphs.push_back({.character = glyph["character"].as<std::uint32_t>(),
                      .advance = glyph["advance"].as<double>(),
                      .coverage = emscripten::convertJSArrayToNumberVector<std::uint8_t>(glyph["coverage"])});
  }
  return glyphs;
}

std::shared_ptr<void> Browser::lock(const std::string& file) {
  const val locks = page_["locks"];
  if (!locks.call<bool>("take", file)) return nullptr;
  return {this, [locks, file](void*) { locks.call<void>("release", file); }};
}

bool Browser::pick(Purpose purpose, const std::string& suggestedName) {
  if (purpose >= Purpose::save) {
    page_.call<void>("pickToWrite", static_cast<int>(purpose), suggestedName, purpose == Purpose::publish);
  } else {
    const bool models = purpose == Purpose::open || purpose == Purpose::addModel;
    page_.call<void>("pickToRead", static_cast<int>(purpose), std::string(models ? "models" : "file"));
  }
  return true;
}

void Browser::write(const std::string& file, std::string_view bytes) {
  const val view(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
  page_.call<void>("download", file, view, isDocumentName(file));
}

}  // namespace pinhole::web
