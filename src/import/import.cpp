#include "import/import.h"

#include "import/draft.h"
#include "import/limits.h"
#include "import/text.h"
#include "platform/errors.h"

namespace pinhole {
namespace {

Model readModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  // Browsers and Notepad add .txt to names that they do not know.
  if (endsIn(name, {".obj", ".obj.txt"})) return readObj(files, name, progress, onMeshReady);
  if (!isModelName(name)) {
    files.open(name, kMaxModelBytes);  // A missing file or a folder has a better cause than its ending.
    throw ParseError(0, "Pinhole opens models that end in .obj, .off, .d, .dat or .txt");
  }
  Draft draft = readPolygonList(decodeText(files.read(name, kMaxModelBytes), name), endsIn(name, {".off"}), progress);
  return finishDraft(std::move(draft), progress);
}

}  // namespace

Model loadModel(const Files& files, const std::string& name, Progress& progress, const OnMeshReady& onMeshReady) {
  try {
    progress.reach(0);
    Model model = readModel(files, name, progress, onMeshReady);
    model.files.insert(model.files.begin(), name);
    progress.reach(1);
    return model;
  } catch (const ParseError& error) {
    throw InputError(name, error.line, error.what());
  } catch (const std::bad_alloc&) {
    throw InputError(name, 0, "there is not enough memory for this model");
  }
}

}  // namespace pinhole
