#include "shell/android/phone.h"

#include <fmt/format.h>

#include "platform/errors.h"
#include "platform/paths.h"
#include "shell/native/native.h"

namespace pinhole::android {

namespace {

using ui::Purpose;

// One of these files is there while a run is paused, and tells what its autosave is.
constexpr const char* kPausedSaved = "/paused-saved";
constexpr const char* kPausedUnsaved = "/paused-unsaved";

const char* mediaTypeOf(Purpose purpose) {
  const std::string_view ending = ui::endingOf(purpose);
  if (ending == ".svg") return "image/svg+xml";
  return ending == ".png" ? "image/png" : ending == ".html" ? "text/html" : "application/json";
}

}  // namespace

Phone::Phone(std::unique_ptr<System> system, const std::string& folder)
    : ThreadedPlatform(diskStorage()),
      system_(std::move(system)),
      folder_(diskStorage().absolute(folder)),
      imports_(*system_, folder_ + "/shelf"),
      app_(*this, screen_) {
  installThreads();
  app_.workspace().loader.start({}, {}, {});
  restore();
}

void Phone::restore() {
  Workspace& workspace = app_.workspace();
  // What a crash has left is only offered, since it may be what caused the crash.
  const bool saved = diskStorage().remove(folder_ + kPausedSaved);
  if ((diskStorage().remove(folder_ + kPausedUnsaved) || saved) && !workspace.status.recoverable.empty()) {
    const int openings = workspace.openings;
    workspace.autosave.recover(true);
    workspace.editor.forgetHistory();
    if (saved) workspace.editor.markSaved();
    if (workspace.openings == openings) return;  // The autosave stays for another run, and so do its files.
  }
  openings_ = workspace.openings;
  if (!workspace.status.recoverable.empty()) return;

  const Session& session = workspace.editor.session();
  std::set<std::string> used(workspace.preferences.recent.begin(), workspace.preferences.recent.end());
  used.insert(session.file);
  for (const Document& document : {session.document, Document{.base = session.scene}}) {
    for (const Source& source : sourcesOf(document)) used.insert(source.name);
  }
  imports_.keepOnly(used);
}

void Phone::keep() {
  Workspace& workspace = app_.workspace();
  kept_ = workspace.editor.session();
  if (quitting_) return;
  workspace.autosave.flush(true);
  const bool unsaved = workspace.editor.unsaved();
  try {
    diskStorage().remove(folder_ + (unsaved ? kPausedSaved : kPausedUnsaved));
    diskStorage().write(folder_ + (unsaved ? kPausedUnsaved : kPausedSaved), "");
  } catch (const InputError& error) {
    workspace.say(error.what(), true);
  }
}

void Phone::pause() {
  handle({{ui::Event::Type::touchCancel}, {ui::Event::Type::focusLost}});
  keep();
}

void Phone::resume() {
  if (!std::exchange(kept_, std::nullopt)) return;
  diskStorage().remove(folder_ + kPausedSaved);
  diskStorage().remove(folder_ + kPausedUnsaved);
  app_.workspace().autosave.flush(false);
  app_.redraw();
  bars_.reset();
}

void Phone::quit() {
  quitting_ = true;
  system_->quit();
}

void Phone::resize(const glm::ivec2& size) {
  screen_.size = glm::max(size, 1);
  app_.setScreen(screen_);
}

void Phone::setDisplay(double density, const glm::ivec4& insets) {
  screen_.density = density;
  screen_.insets = insets;
  app_.setScreen(screen_);
}

void Phone::handle(const std::vector<ui::Event>& events) {
  for (const ui::Event& event : events) app_.handle(event);
}

bool Phone::pick(Purpose purpose, const std::string& suggestedName) {
  const bool models = purpose == Purpose::open || purpose == Purpose::addModel;
  const Picker picker = purpose >= Purpose::save ? Picker::create : models ? Picker::filesOrFolder : Picker::oneFile;
  system_->pick(purpose, picker, mediaTypeOf(purpose), suggestedName);
  return true;
}

void Phone::picked(Purpose purpose, std::vector<std::string> uris) {
  if (uris.empty()) {
    app_.ui().state().afterSaving = nullptr;
  } else {
    picks_.emplace_back(purpose, std::move(uris));
  }
}

void Phone::use(Purpose purpose, const std::vector<std::string>& uris) {
  Workspace& workspace = app_.workspace();
  using Names = std::vector<std::string>;
  const auto work = [this, purpose, uris](Progress& progress) {
    return purpose >= Purpose::save ? Names{imports_.reserve(uris.front(), ui::endingOf(purpose))}
                                    : imports_.take(purpose, uris, progress);
  };
  if (purpose == Purpose::open) workspace.jobs.cancelAll();
  workspace.jobs.add<Names>(
      "your choice", std::make_shared<PendingTask<Names>>(work, [this] { wake(); }),
      [this, purpose](const Names& files) { app_.choose(purpose, files); },
      [&workspace](const std::string& error) { workspace.say(error, true); });
}

void Phone::write(const std::string& file, std::string_view bytes) {
  const std::optional<std::string> uri = imports_.destinationOf(file);
  if (!uri) throw InputError(file, 0, "has no place of its own; use Save as");
  try {
    system_->write(*uri, bytes);
  } catch (const std::runtime_error& error) {
    throw InputError(file, 0, fmt::format("could not be written: {}", error.what()));
  }
  if (isDocumentName(file)) diskStorage().write(file, bytes);  // It is what the list of recent files opens.
  const std::string name = imports_.withoutBoxes(file) + ":";
  std::erase_if(app_.workspace().status.messages, [&](const ui::Message& old) { return old.text.starts_with(name); });
}

void Phone::update(double now) {
  Workspace& workspace = app_.workspace();
  // A model is fitted to the views, and a picture needs the models that a restored scene is still reading.
  if (drawn_ && !picks_.empty() && (picks_.front().first == Purpose::open || workspace.jobs.current() == nullptr)) {
    for (const auto& [purpose, uris] : std::exchange(picks_, {})) use(purpose, uris);
  }
  const bool draw = app_.update(now);

  // What was opened from a stream is only a copy, so Save has to ask where.
  const std::string& file = workspace.editor.session().file;
  if (std::exchange(openings_, workspace.openings) != workspace.openings && !file.empty() &&
      !imports_.destinationOf(file)) {
    workspace.editor.savedAs({});
  }
  std::vector<ui::Message> messages;
  for (ui::Message& message : workspace.status.messages) {
    message.text = imports_.withoutBoxes(std::move(message.text));
    std::erase(messages, message);
    messages.push_back(message);
  }
  workspace.status.messages = std::move(messages);

  if (kept_) {
    if (*kept_ != workspace.editor.session()) keep();
    return;
  }
  if (const std::pair bars(fullScreen_, workspace.preferences.light); std::exchange(bars_, bars) != bars) {
    system_->styleBars(bars.first, bars.second);
  }
  if (draw) {
    system_->requestFrame();
  } else if (const std::optional<double> next = app_.nextUpdate()) {
    system_->wakeAfter(std::max(*next - now, 0.0));
  } else if (drawn_ && !picks_.empty()) {
    system_->wake();
  }
}

void Phone::frame(double now, GLuint framebuffer) {
  app_.frame(now, framebuffer);
  drawn_ = true;
  followTyping();
}

void Phone::followTyping() {
  const ui::Input& input = app_.ui().context(app_.views()).input;
  if (input.pending() || input.busy()) return;  // Within a tap from one field to the next, neither has the focus.
  const Keyboard wanted = app_.ui().typing() ? Keyboard::text : Keyboard::none;
  // The user can put the keyboard away unseen, and a tap in the field brings it back.
  const bool tapped = std::exchange(taps_, input.taps()) != input.taps();
  if (std::exchange(keyboard_, wanted) != wanted || (tapped && wanted != Keyboard::none)) system_->showKeyboard(wanted);
}

}  // namespace pinhole::android
