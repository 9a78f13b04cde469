#pragma once

#include <deque>

#include "scene/document.h"

namespace pinhole {

/// Where the user is: a document, a place in it, and the scene on screen.
struct Session {
  Document document;
  std::string file;                 ///< Where it is saved; empty if nowhere yet.
  std::optional<std::size_t> step;  ///< With none, the user is editing the base scene.
  bool answered = false;
  Scene scene;      ///< The base scene, then the step, then the user's edits.
  int opening = 0;  ///< Tells the documents of one run apart.

  /// The document with the edits that belong to it. Wandering off from a step changes no lesson.
  Document saved() const;

  bool operator==(const Session&) const = default;
};

/// A session with its undo history. Edit `session()` freely, and `commit()` when a gesture ends.
class Editor {
 public:
  explicit Editor(Session session = {});

  Session& session() { return now_; }
  const Session& session() const { return now_; }
  Scene& scene() { return now_.scene; }

  /// Makes all changes since the last commit one undo step. Returns whether there were any.
  bool commit();
  /// Drops all changes since the last commit.
  void revert() { now_ = history_[position_]; }

  /// Makes the present session the first that undo can reach.
  void forgetHistory();

  bool canUndo() const { return position_ > 0 || now_ != history_[position_]; }
  bool canRedo() const { return position_ + 1 < history_.size() && now_ == history_[position_]; }
  void undo();
  void redo();

  bool unsaved() const { return now_.saved() != onDisk_; }
  void markSaved() { onDisk_ = now_.saved(); }
  void markUnsaved() { onDisk_.reset(); }
  /// The session has just been written to `file`.
  void savedAs(const std::string& file);

  /// Shows a step as written, or with none the base scene.
  void goTo(std::optional<std::size_t> step, bool answered = false);
  /// What a clicker does: an answer counts as a press of its own.
  void next();
  void previous();

  /// Removes an object from the scene on screen. If that is the base scene, the steps keep naming the right ones.
  void removeObject(std::size_t index);

  /// Adds the scene on screen as a new step after the present one, and goes there.
  void captureStep();
  /// Makes the present step show the scene on screen.
  void recaptureStep();
  void moveStep(std::size_t to);
  void deleteStep();

  PinCamera pin;

 private:
  Session now_;
  std::deque<Session> history_;
  std::size_t position_ = 0;
  std::optional<Document> onDisk_;
};

}  // namespace pinhole
