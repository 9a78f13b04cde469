#pragma once

#include "homework/seeded.h"
#include "overlay/readout.h"
#include "scene/document.h"

// An exercise as one student gets it, worked out.

namespace pinhole {

/// An edited shader that does not compile, or does not end. It says where, as `file:line: cause`.
struct ShaderFailure : std::runtime_error {
  ShaderFailure(const std::string& message, bool isEndless) : std::runtime_error(message), endless(isEndless) {}

  bool endless;
};

/// What only the GPU can tell. Each throws ShaderFailure.
class Painter {
 public:
  virtual ~Painter() = default;

  /// The camera's picture, which fills that size. Rows run from the bottom up.
  virtual Image paint(const Scene& scene, glm::ivec2 size) = 0;
  virtual Measurements measure(const Scene& scene) = 0;
};

/// What exercises are worked with.
struct Tools {
  Assets& assets;
  Painter& painter;
};

/// A scene on which a shader is tried.
struct Trial {
  std::string label;
  bool unseen = false;
  Scene scene;
  std::shared_ptr<const Image> wanted;
};

struct Problem {
  Exercise exercise;
  Patch givens;  ///< The student's own numbers, without those of a match's target.
  /// Tells the student's numbers from others, without giving a target away. Empty where nothing is varied.
  std::string fingerprint;
  Scene scene;   ///< As the student finds it, with numbers for EYE and AT.
  Scene solved;  ///< With the step's `reveal`, and with the target.

  std::shared_ptr<const Frame> frame;  ///< Of `scene`; for a match, of the target.
  Measurements measured;
  Quantity answer;            ///< To what is asked.
  Patch target;               ///< One solution of a match.
  std::vector<Trial> trials;  ///< The step's own scene comes first.
};

/// A scene as exercises work it out, whatever the screen. Throws BadValue, also for a model that is not there.
Frame exerciseFrameOf(const Scene& scene, Assets& assets);

/// The quantity of that name, or else the key's value as one. Nothing where the frame has neither.
std::optional<Quantity> askedOf(std::string_view name, const Frame& frame, const Measurements& measured);

/// Throws BadValue, with the cause, for an exercise that cannot be set.
Problem problemOf(const Document& document, std::size_t step, const Seed& seed, const Tools& tools);

/// The steps that have exercises.
std::vector<std::size_t> exerciseStepsOf(const Document& document);

/// The right answer as a student could type it; empty for a shader whose source the lesson lacks.
std::string solutionOf(const Problem& problem);

}  // namespace pinhole
