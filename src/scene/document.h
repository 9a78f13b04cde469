#pragma once

#include <map>
#include <memory>

#include "scene/patch.h"

namespace pinhole {

/// What a question keeps back, besides its answer, until the next press.
enum class Hold { nothing, numbers, picture };

struct Step {
  std::string title;
  std::string caption;                ///< May quote live values: `{camera.fovy}`, `{vertex.clip}`.
  Patch set;                          ///< Relative to the lesson's base scene.
  std::vector<std::string> controls;  ///< Keys.
  std::vector<std::string> readouts;  ///< Names of readouts.
  std::string answer;                 ///< Makes the step a question.
  Hold hold = Hold::nothing;
  Patch reveal;                     ///< Applied with the answer.
  std::vector<std::string> topics;  ///< Syllabus topics, such as A2.

  bool isQuestion() const { return !answer.empty() || hold != Hold::nothing || !reveal.empty(); }
  bool operator==(const Step&) const = default;
};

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

  bool operator==(const Document&) const = default;
};

/// The scene of a step (from 0), however it was reached. Throws BadValue.
Scene sceneOfStep(const Document& document, std::size_t step, bool answered, const PinCamera& pin = {});

/// Replaces each model, texture and font source that names a file, in the base scene and in every step.
void mapSources(Document& document, const std::function<std::string(const std::string&)>& map);
void mapSources(Patch& patch, const std::function<std::string(const std::string&)>& map);

/// What the window opens with.
Document defaultDocument();

/// The built-in lessons, in teaching order.
std::vector<std::string> lessonNames();

/// Throws InputError for an unknown name.
Document builtinLesson(const std::string& name);

}  // namespace pinhole
