#pragma once

#include <map>
#include <memory>
#include <set>

#include "scene/exercise.h"
#include "scene/hold.h"

// A scene or lesson as it is saved.

namespace pinhole {

/// A key of a file that this version does not know. Saving writes it back.
struct UnknownKey {
  std::string key;  ///< Dotted.
  std::string json;

  bool operator==(const UnknownKey&) const = default;
};

struct Step {
  std::string title;
  std::string caption;                ///< May quote live values: `{camera.fovy}`, `{vertex.clip}`.
  Patch set;                          ///< Relative to the lesson's base scene.
  std::vector<std::string> controls;  ///< Keys.
  std::vector<std::string> readouts;  ///< Names of readouts.
  std::string answer;                 ///< Makes the step a question.
  Hold hold;
  Patch reveal;                     ///< Applied with the answer.
  std::vector<std::string> topics;  ///< Syllabus topics, such as A2.
  std::vector<UnknownKey> unknown;
  std::vector<UnknownKey> unknownInSet;
  std::vector<UnknownKey> unknownInReveal;
  std::optional<Exercise> exercise;

  bool isQuestion() const { return !answer.empty() || hold != Hold() || !reveal.empty() || exercise; }
  bool operator==(const Step&) const = default;
};

/// All that a step keeps back until its answer: its own `hold`, and what would give its exercise away.
Hold holdOf(const Step& step);

/// The prefix of a source that names one of the document's own `files`.
constexpr std::string_view kPackedPrefix = "packed:";
/// And of a built-in lesson's name, where a file's may stand.
constexpr std::string_view kLessonPrefix = "lesson:";

/// All that is saved: a scene, or with steps a lesson.
struct Document {
  std::string title;
  Scene base;
  std::vector<Step> steps;
  std::string font;                                                 ///< A font file for scripts that DejaVu lacks.
  std::map<std::string, std::shared_ptr<const std::string>> files;  ///< What an exported lesson carries inside.
  std::vector<UnknownKey> unknown;
  std::string site;           ///< The address of the browser build that its links lead to.
  bool studentsCopy = false;  ///< Its exercises have lost their worked answers, and it is not for editing.

  bool operator==(const Document&) const = default;
};

/// Whether a step puts numbers on screen that the shape of the camera's picture could change.
bool showsNumbers(const Step& step, const Scene& scene);

/// The scene of a step (from 0), however it was reached. If it shows numbers, its aspect is not left to the screen.
/// Throws BadValue.
Scene sceneOfStep(const Document& document, std::size_t step, bool answered, const PinCamera& pin = {});

/// Why a step's exercise is not whole, or clashes with another; empty if it is sound as far as its text tells.
std::string faultOfExercise(const Document& document, std::size_t step);

/// Replaces each model, texture and font source that names a file, in the base scene and in every step.
void mapSources(Document& document, const SourceMap& map);
/// All of those.
std::set<Source> sourcesOf(Document document);

/// What the window opens with.
Document defaultDocument();

/// The built-in lessons, in teaching order.
std::vector<std::string> lessonNames();

/// The built-in homework sheets, each of which is its lesson's name and then `-homework`.
std::vector<std::string> sheetNames();

/// A lesson or a sheet. Throws InputError for an unknown name.
Document builtinLesson(const std::string& name);

}  // namespace pinhole
