#include "app/workspace_state.h"

namespace pinhole {

namespace {
constexpr std::size_t kMostRecent = 8;
constexpr std::size_t kMostMessages = 40;
}  // namespace

void WorkspaceState::say(std::string text, bool error) {
  const ui::Message message{std::move(text), error};
  std::erase(status.messages, message);
  if (status.messages.size() >= kMostMessages) status.messages.erase(status.messages.begin());
  status.messages.push_back(message);
  platform.report(message);
}

void WorkspaceState::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    say(error.what(), true);
  }
}

void WorkspaceState::forgetMessagesAbout(const std::string& file) {
  std::erase_if(status.messages, [&](const ui::Message& message) { return message.text.starts_with(file); });
}

void WorkspaceState::remember(const std::string& file) {
  if (!isStoredName(file)) return;
  auto& recent = preferences.recent;
  std::erase(recent, storage().absolute(file));
  recent.insert(recent.begin(), storage().absolute(file));
  recent.resize(std::min(recent.size(), kMostRecent));
}

void WorkspaceState::replace(Session session) {
  editor.commit();
  session.opening = openings;
  editor.session() = std::move(session);
  editor.commit();
}

void WorkspaceState::startLoad(std::string title, LoadRequest request, std::function<void(Loaded)> then,
                               Jobs::Failed failed) {
  if (!failed) failed = [this](const std::string& message) { say(message, true); };
  jobs.add(std::move(title), platform.startLoad(std::move(request)), std::move(then), std::move(failed));
}

}  // namespace pinhole
