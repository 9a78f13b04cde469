#include "app/workspace.h"

#include "app/preferences.h"

namespace pinhole {

namespace {
constexpr double kProgressSeconds = 0.1;
}

Workspace::Workspace(Platform& shell) : WorkspaceState(shell), remembered_(readPreferences(shell)) {
  preferences = remembered_;
  assets.systemFonts.emplace(shell.storage(), [&shell](std::string_view text) { return shell.drawGlyphs(text); });
}

void Workspace::close() {
  update(now_);
  autosave.close();
}

bool Workspace::update(double now) {
  now_ = now;
  const ui::Status before = status;
  const bool arrived = jobs.collect() || arrived_;
  arrived_ = false;
  const bool changed = loader.watch(now, arrived);
  assets.setPacked(editor.session().document.files);
  const Jobs::Job* job = jobs.current();
  status.loading = job != nullptr ? job->title : "";
  status.progress = job != nullptr ? job->work->progress() : 0;

  autosave.update(now);
  if (preferences != remembered_) {
    remembered_ = preferences;
    guarded([&] { writePreferences(platform, preferences); });
  }
  return arrived || changed || status.messages != before.messages || status.loading != before.loading;
}

std::optional<double> Workspace::nextUpdate() const {
  std::optional<double> next;
  const auto progress = jobs.current() != nullptr ? std::optional(now_ + kProgressSeconds) : std::nullopt;
  for (const std::optional<double>& due : {autosave.nextUpdate(), loader.nextWatch(), progress}) {
    if (due) next = std::min(next.value_or(*due), *due);
  }
  return next;
}

}  // namespace pinhole
