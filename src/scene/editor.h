#pragma once

#include <deque>

#include "scene/session.h"

// The operations on a session, and their undo history.

namespace pinhole {

/// Changes gather until `commit()`, which is called when a gesture ends. An operation that would leave a value outside
/// its key's limits throws BadValue and changes nothing.
class Editor {
 public:
  using Change = std::function<void(Scene&)>;

  explicit Editor(Session session = {});

  /// For the document's words, and for the application to put another session in place.
  Session& session() { return now_; }
  const Session& session() const { return now_; }
  const Scene& scene() const { return now_.scene; }

  // The scene on screen.

  /// If it adds, removes or moves elements of a list, whatever names them by position is renumbered. What an open
  /// exercise gives stays as it is.
  void edit(const Change& change);
  /// The same for a gesture that only moves the camera in order to look, which is no unsaved work.
  void look(const Change& change);
  void set(const std::string& key, const Value& value);
  /// Adds an object, or a copy of one, and picks it.
  void addObject(Object object);
  /// Its children pass to its parent.
  void removeObject(std::size_t index);

  // Undo.

  /// Makes all changes since the last commit one undo step. Returns whether there were any.
  bool commit();
  /// Makes a change that follows from the last undo step a part of that step.
  void amend(const std::function<void(Session&)>& change);
  /// Drops all changes since the last commit.
  void revert() { now_ = history_[position_]; }
  /// Makes the present session the first that undo can reach.
  void forgetHistory();
  bool canUndo() const { return position_ > 0 || now_ != history_[position_]; }
  bool canRedo() const { return position_ + 1 < history_.size() && now_ == history_[position_]; }
  void undo();
  void redo();

  // Saving.

  /// Whether there is work that is in no file. In a scene without steps, looking around is no work.
  bool unsaved() const;
  /// Whether the document, apart from the scene on screen, is as it was read or written.
  bool documentIsOnDisk() const { return onDisk_.contains(now_.opening) && onDisk_.at(now_.opening) == now_.document; }
  void markSaved();
  void markUnsaved() { onDisk_.erase(now_.opening); }
  /// The session has just been written to `file`, which now has that fingerprint.
  void savedAs(const std::string& file, std::uint64_t fingerprint = 0);

  // Lessons.

  /// Shows a step as written, or with none the base scene.
  void goTo(std::optional<std::size_t> step, bool answered = false);
  /// What a clicker does: an answer counts as a press of its own.
  void next();
  void previous();
  /// Adds the scene on screen as a new step after the present one, and goes there.
  void captureStep(bool fixAutos = true);
  /// Makes the present step show the scene on screen. What `fixAutos` fixes is `auto` again as soon as the author moves
  /// the camera or an object on, so that one step's near and far do not cut into the next.
  void recaptureStep(bool fixAutos = true);
  /// The step on screen stays on screen.
  void moveStep(std::size_t from, std::size_t to);
  void deleteStep();

  PinCamera pin;
  /// Width over height of the camera's picture on screen, which a captured step keeps if it shows numbers.
  std::function<double()> aspectOnScreen;
  /// The numbers that a captured step keeps in place of `auto`, for a scene whose camera is pinned.
  std::function<Patch(const Scene&)> fixedAutos;

 private:
  void releaseAutos(Scene& scene) const;

  Session now_;
  std::deque<Session> history_;
  std::size_t position_ = 0;
  Patch fixed_;                     ///< By captures since a step was last entered.
  int fixedIn_ = 0;                 ///< The opening in which they were made.
  std::map<int, Document> onDisk_;  ///< By opening, for as long as undo can reach it.
};

}  // namespace pinhole
