#include "platform/errors.h"
#include "require.h"
#include "scene/document_json.h"

namespace pinhole {
namespace {

/// A scene file has to be refused with an InputError, or have steps that can be shown and be saved without loss.
void checkDocument(std::string_view text) {
  const std::string name = "/lessons/a.json";
  Document document;
  try {
    document = parseDocument(text, name).document;
  } catch (const InputError&) {
    return;
  }
  for (std::size_t step = 0; step < document.steps.size(); ++step) {
    for (const bool answered : {false, true}) tween(document.base, sceneOfStep(document, step, answered), 0.5);
  }
  const std::string saved = formatDocument(document, name);
  const ParsedDocument again = parseDocument(saved, name);
  require(again.notices.empty(), "a saved file has only known keys");
  require(formatDocument(again.document, name) == saved, "saving again changes nothing");
}

void checkSession(std::string_view text) {
  Session session;
  try {
    session = parseSession(text, "autosave.json");
  } catch (const InputError&) {
    return;
  }
  require(!session.step || *session.step < session.document.steps.size(), "the step exists");
  parseSession(formatSession(session), "autosave.json");
}

}  // namespace
}  // namespace pinhole

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  pinhole::checkDocument({data, size});
  pinhole::checkSession({data, size});
  return 0;
}
