#include "app/shader_folder.h"

#include "app/disk.h"
#include "geometry/errors.h"
#include "geometry/paths.h"

namespace pinhole {

std::vector<std::string> prepareShaderFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(pathOf(folder), error);
  if (error) throw InputError(folder, 0, "could not be made a folder: " + error.message());
  const bool empty = std::filesystem::is_empty(pathOf(folder), error);
  std::vector<std::string> files;
  for (const auto& [name, text] : editableShaders()) {
    files.push_back(absoluteName(nameOf(pathOf(folder) / name)));
    if (empty) writeAtomically(files.back(), text);
  }
  return files;
}

void readShaderFile(const std::string& file, ShaderEdits& edits) {
  std::error_code ignored;
  if (!std::filesystem::exists(pathOf(file), ignored)) return;
  const std::string name = nameOf(pathOf(file).filename());
  std::string text = readText(file);
  std::erase(text, '\r');
  edits[name] = text;
  if (text == builtinShader(name)) edits.erase(name);
}

}  // namespace pinhole
