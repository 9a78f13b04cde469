#pragma once

#include "import/draft.h"

// The reader of each format. All throw ParseError, InputError or Cancelled.

namespace pinhole {

/// Chooses the reader by the name's ending. A ParseError leaves it as an InputError that names the file.
Model readModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady);

Model readGltf(const Files& files, const std::string& name, Progress& progress);
Model readObj(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady);
Model readPly(const Files& files, const std::string& name, Progress& progress);
Draft readStl(const Files& files, const std::string& name, Progress& progress);
/// Also OFF, as text or binary.
Draft readPolygonList(std::string text, bool off, Progress& progress);
/// The best model in a zip file, or in a zip within it.
Model readZippedModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady);

}  // namespace pinhole
