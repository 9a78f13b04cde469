#include "import/import.h"

#include "import/formats.h"
#include "import/limits.h"
#include "import/text.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

Model readByEnding(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  // Browsers and Notepad add .txt to names that they do not know.
  const std::string_view bare = std::string_view(name).substr(0, name.size() - (endsIn(name, {".txt"}) ? 4 : 0));
  if (endsIn(bare, {".obj"})) return readObj(files, name, progress, onMeshReady);
  if (endsIn(bare, {".glb", ".gltf"})) return readGltf(files, name, progress);
  if (endsIn(bare, {".ply"})) return readPly(files, name, progress);
  if (endsIn(bare, {".stl"})) return finishDraft(readStl(files, name, progress), progress);
  if (endsIn(name, {".zip"})) return readZippedModel(files, name, progress, onMeshReady);
  if (!isModelName(name)) {
    files.open(name, kMaxModelBytes);  // A missing file or a folder has a better cause than its ending.
    throw ParseError(
        0, refusalOf(name).value_or(
               "Pinhole opens models that end in .glb, .gltf, .obj, .ply, .stl, .off, .zip, .d, .dat or .txt"));
  }
  Draft draft = readPolygonList(decodeText(files.read(name, kMaxModelBytes), name), endsIn(name, {".off"}), progress);
  return finishDraft(std::move(draft), progress);
}

}  // namespace

Model readModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  try {
    return readByEnding(files, name, progress, onMeshReady);
  } catch (const ParseError& error) {
    throw InputError(name, error.line, error.what());
  } catch (const std::bad_alloc&) {
    throw InputError(name, 0, "there is not enough memory for this model");
  }
}

Model loadModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  progress.reach(0);
  Model model = readModel(files, name, progress, onMeshReady);
  model.files.insert(model.files.begin(), name);
  progress.reach(1);
  return model;
}

}  // namespace pinhole
