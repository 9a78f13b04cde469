#pragma once

#include "scene/references.h"

// Where the user is: a document, a place in it, and the scene on screen.

namespace pinhole {

/// What is saved, autosaved and undone.
struct Session {
  Document document;
  std::string file;                 ///< Where it is saved; empty if nowhere yet.
  std::optional<std::size_t> step;  ///< With none, the user is editing the base scene.
  bool answered = false;
  Scene scene;                    ///< The base scene, then the step, then the user's edits.
  int opening = 0;                ///< Tells the documents of one run apart.
  std::uint64_t fingerprint = 0;  ///< Of the file's bytes when they were last read or written.
  /// The files that the user has named, as opposed to those that another file names.
  std::vector<std::string> chosen;
  /// The ids of the step's scene as written, by whose positions its caption and controls count.
  ElementIds written;
  /// The camera before the user began to look around with it.
  std::optional<Camera> cameraAsEdited;
  /// Not empty while the scene is a student's own version of the step's exercise; it tells one version from another.
  /// `answered` then says that the exercise is no longer open.
  std::string attempt;

  /// The document that Save writes. Wandering off from a step changes no lesson, but shader text typed there is kept.
  Document saved() const;
  /// The present step, with its caption and controls naming the scene on screen.
  std::optional<Step> shownStep() const;
  /// What its question is still keeping back.
  Hold hold() const;
  /// The exercise that a student has open; or null.
  const Exercise* openExercise() const;
  /// At its step as the lesson has it, before the answer.
  Session asWritten() const;

  /// What only keeps track of the file or of gestures makes no undo step.
  bool operator==(const Session& other) const;
};

/// Its file's name, or its title, or its first model's; else nothing.
std::string titleOf(const Session& session);

/// Drops what a step says of list elements that `base` lacks, since a lesson with such a step could not be opened
/// again.
void prune(Step& step, Scene base);

/// The scene of a step as written, or with none the base scene, and the session's place there.
void enterStep(Session& session, std::optional<std::size_t> step, bool answered, const PinCamera& pin);

}  // namespace pinhole
