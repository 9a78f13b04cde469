#pragma once

#include <nlohmann/json.hpp>

#include "scene/exercise.h"

// The JSON form of an exercise, for the document's reader and writer.

namespace pinhole {

/// Turns keys in { and } into a patch, as a step's `set` is read.
using ReadPatch = std::function<Patch(const nlohmann::ordered_json&)>;
using WritePatch = std::function<nlohmann::ordered_json(const Patch&)>;

/// Throws BadValue, also for a key that it does not know, since a mistyped one would change the marks.
Exercise readExercise(const nlohmann::ordered_json& json, const ReadPatch& readPatch);
nlohmann::ordered_json writeExercise(const Exercise& exercise, const WritePatch& writePatch);

}  // namespace pinhole
