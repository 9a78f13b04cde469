#include "app/autosave.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <random>

#include "app/text_file.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

constexpr double kDelaySeconds = 0.5;

std::string localTimeOf(std::chrono::system_clock::time_point moment) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(moment);
  std::array<char, 40> text{};
  const std::tm* local = std::localtime(&seconds);
  return {text.data(), local != nullptr ? std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", local) : 0};
}

}  // namespace

Autosave::Autosave(WorkspaceState& state) : state_(state) {
  if (state.platform.stateFolder().empty()) return;
  const std::string folder = state.platform.stateFolder() + "/autosave";
  try {
    state.storage().makeFolder(folder, true);
  } catch (const InputError&) {  // The first autosave reports it.
  }
  std::vector<std::pair<std::chrono::system_clock::time_point, std::string>> found;
  for (const std::string& name : state.storage().list(folder)) {
    const std::string file = fmt::format("{}/{}", folder, name);
    const auto info = state.storage().info(file);
    if (info && name.ends_with(".json")) found.emplace_back(info->modified, file.substr(0, file.rfind('.')));
  }
  std::ranges::sort(found);
  for (const auto& [time, stem] : found) {
    if (auto lock = state.platform.lock(stem + ".lock")) orphans_.push_back({stem, std::move(lock)});
  }
  std::random_device random;
  own_.stem = fmt::format("{}/{:08x}{:08x}", folder, random(), random());
  offerOrphan();
}

void Autosave::write(const Session& session) {
  if (own_.stem.empty()) return;
  if (!own_.lock) own_.lock = state_.platform.lock(own_.stem + ".lock");
  state_.storage().write(own_.stem + ".json", formatSession(session));
}

void Autosave::remove(File& file) {
  if (file.stem.empty()) return;
  state_.storage().remove(file.stem + ".json");
  file.lock.reset();
  state_.storage().remove(file.stem + ".lock");
}

void Autosave::update(double now) {
  if (!dueAt_ && (state_.editor.session() != flushed_ || (flushedUnsaved_ && !state_.editor.unsaved())))
    dueAt_ = now + kDelaySeconds;
  if (dueAt_ && now >= *dueAt_) flush(false);
}

void Autosave::flush(bool always) {
  dueAt_.reset();
  flushed_ = state_.editor.session();
  flushedUnsaved_ = state_.editor.unsaved();
  if (!always && !flushedUnsaved_) return remove(own_);
  state_.guarded([&] { write(flushed_); });
}

void Autosave::close() {
  remove(own_);
  own_.stem.clear();
}

Session Autosave::readOrphan() const {
  const std::string file = orphans_.back().stem + ".json";
  return parseSession(readText(state_.storage(), file), file);
}

void Autosave::offerOrphan() {
  state_.status.recoverable.clear();
  if (orphans_.empty()) return;
  std::string name;
  try {
    name = titleOf(readOrphan());
  } catch (const InputError&) {  // Restoring it says why.
  }
  const auto info = state_.storage().info(orphans_.back().stem + ".json");
  state_.status.recoverable = fmt::format("{}, at {}", name.empty() ? "a scene with no name" : name,
                                          localTimeOf(info.value_or(FileInfo()).modified));
}

void Autosave::recover(bool restore) {
  if (orphans_.empty()) return;
  state_.guarded([&] {
    if (restore) {
      Session session = readOrphan();
      write(session);           // The old copy goes only once there is a new one.
      state_.jobs.cancelAll();  // A file that is still being opened would take its place.
      ++state_.openings;
      state_.replace(std::move(session));
      state_.editor.markUnsaved();
    }
    remove(orphans_.back());
  });
  orphans_.pop_back();  // One that could not be restored stays on disk for another run.
  offerOrphan();
}

}  // namespace pinhole
