#pragma once

#include "app/platform.h"

// What outlives a run: preferences, and unsaved work.

namespace pinhole {

/// Lines that make no sense are passed over.
ui::Preferences readPreferences(Platform& platform);
/// Throws InputError.
void writePreferences(Platform& platform, const ui::Preferences& preferences);

/// One window's copy of its unsaved work. Each window locks a name of its own, so an autosave whose lock can be taken
/// belongs to a run that has ended without clearing it.
class Autosave {
 public:
  /// Does nothing where the platform keeps no state.
  explicit Autosave(Platform& platform);

  /// Throws InputError.
  void write(const Session& session);
  void clear();

  bool hasOrphan() const { return !orphans_.empty(); }
  /// The newest that an earlier run left. Throws InputError.
  Session readOrphan() const;
  void dropOrphan();
  /// Stops offering it, and leaves its file for another run.
  void passOrphan() { orphans_.pop_back(); }

 private:
  struct Held {
    std::string stem;
    std::shared_ptr<void> lock;
  };

  void remove(Held& held);

  Platform& platform_;
  Held own_;
  std::vector<Held> orphans_;  ///< Oldest first.
};

}  // namespace pinhole
