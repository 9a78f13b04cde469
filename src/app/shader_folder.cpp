#include "app/shader_folder.h"

#include "app/text_file.h"
#include "glsl/technique_files.h"
#include "platform/errors.h"
#include "platform/paths.h"

namespace pinhole {

std::vector<std::string> prepareShaderFolder(const Storage& storage, const std::string& folder) {
  storage.makeFolder(folder, false);
  const bool empty = storage.list(folder).empty();
  std::vector<std::string> files;
  for (const auto& [name, text] : editableShaders()) {
    files.push_back(storage.absolute(nameOf(pathOf(folder) / name)));
    if (empty) storage.write(files.back(), text);
  }
  return files;
}

void readShaderFile(const Storage& storage, const std::string& file, ShaderEdits& edits) {
  if (!storage.info(file)) return;
  const std::string name = nameOf(pathOf(file).filename());
  std::string text = readText(storage, file);
  std::erase(text, '\r');
  edits[name] = text;
  if (text == builtinShader(name)) edits.erase(name);
}

}  // namespace pinhole
