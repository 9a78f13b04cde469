#include "app/saver.h"

#include <fmt/format.h>

#include "app/exports.h"
#include "app/handout.h"
#include "app/text_file.h"
#include "geometry/hashing.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

using ui::Purpose;

void refuseToReplace(const Storage& storage, const std::string& output, const std::set<std::string>& inputs) {
  if (!storage.info(output)) return;
  for (const std::string& input : inputs) {
    if (!storage.same(output, input)) continue;
    const std::string alias = lastPart(input) == lastPart(output) ? "" : fmt::format(" (as {})", lastPart(input));
    throw InputError(output, 0,
                     fmt::format("that file is an input{}, and is not replaced; choose another name", alias));
  }
}

bool Saver::isDrawn(const Request& request) {
  return request.purpose == Purpose::picture || request.purpose == Purpose::figure ||
         request.purpose == Purpose::handout || request.purpose == Purpose::studentsCopy;
}

void Saver::request(Purpose purpose, const std::string& file) {
  requests_.push_back({purpose, file});
  if (purpose == Purpose::picture || purpose == Purpose::figure)
    loader_.fetch(sourcesOf({.base = state_.editor.scene()}));
  if (purpose == Purpose::handout || purpose == Purpose::studentsCopy)
    loader_.fetch(sourcesOf(state_.editor.session().saved()));
}

void Saver::consent(OutsideFiles answer) {
  state_.status.outside.clear();
  const std::optional<Request> request = std::exchange(awaitingConsent_, std::nullopt);
  if (request && answer != OutsideFiles::ask) requests_.push_back({request->purpose, request->file, answer});
}

bool Saver::due() const {
  if (requests_.empty()) return false;
  return !isDrawn(requests_.front()) || (state_.jobs.current() == nullptr && !surfaces_.waiting());
}

void Saver::proceed(const Scene& shown, const ui::ExportOptions& options) {
  while (due()) {
    const Request request = requests_.front();
    requests_.erase(requests_.begin());
    state_.guarded([&] { write(request, shown, options); });
  }
}

void Saver::write(const Request& request, const Scene& shown, const ui::ExportOptions& options) {
  const Session& session = state_.editor.session();
  Document document = session.saved();
  std::set<std::string> inputs = loader_.inputs();
  for (const Source& source : sourcesOf(document)) inputs.insert(source.name);
  if (request.purpose != Purpose::save) inputs.insert(session.file);
  refuseToReplace(state_.storage(), request.file, inputs);

  if (request.purpose == Purpose::saveScene) {
    document.steps.clear();
    document.base = session.scene;
  }
  if (request.purpose == Purpose::picture || request.purpose == Purpose::figure) {
    Scene scene = shown;
    scene.view.layout = options.layout.value_or(scene.view.layout);
    Figure figure(state_.assets, document, {.size = options.size, .clear = options.clear});
    finish(request, request.purpose == Purpose::figure ? figure.drawSvg(scene, session.hold())
                                                       : encodePng(figure.draw(scene, session.hold()), options.clear));
  } else if (request.purpose == Purpose::handout) {
    finish(request, handoutOf(document, {}, state_.assets, {}, options.answers));
  } else if (request.purpose == Purpose::handIn) {
    finish(request, handIn());
  } else if (request.purpose == Purpose::studentsCopy) {
    writePacked(request, studentsCopyOf(document));
  } else if (request.purpose == Purpose::pack || request.purpose == Purpose::publish || state_.platform.savesPacked()) {
    writePacked(request, document);
  } else {
    finish(request, formatDocument(document, request.file, &state_.storage()));
  }
}

void Saver::writePacked(const Request& request, const Document& document) {
  const bool exported = request.purpose == Purpose::pack || request.purpose == Purpose::studentsCopy ||
                        request.purpose == Purpose::publish;
  const auto wanted = std::make_shared<int>();
  packing_ = wanted;
  const auto arrived = [=, this, opening = state_.editor.session().opening, held = wanted](const Loaded& loaded) {
    const Packed& packed = loaded.packed;
    if (!packed.outside.empty()) {
      awaitingConsent_ = request;
      state_.status.outside = packed.outside;
      return;
    }
    std::string text = formatDocument(packed.document, request.file);
    if (request.purpose == Purpose::publish) text = publishedPage(state_.platform.pageTemplate(), text);
    // Work done while the files were being packed is in no file yet.
    const Session& session = state_.editor.session();
    const bool current = session.opening == opening && session.saved() == document && packed.omitted.empty();
    finish(request.purpose != Purpose::save || current ? request : Request{Purpose::saveScene, request.file}, text,
           exported || !packed.omitted.empty() ? contentsOf(packed) : "");
  };
  const PackRequest pack{document, state_.editor.session().chosen, request.outside, !exported};
  state_.startLoad("the files to pack", {.pack = pack}, arrived);
}

void Saver::finish(const Request& request, const std::string& bytes, const std::string& remark) {
  state_.platform.write(request.file, bytes);
  state_.forgetMessagesAbout(request.file);
  if (request.purpose != Purpose::save) {
    state_.say(fmt::format("Saved {}{}{}", lastPart(request.file), remark.empty() ? "" : ". ", remark), false);
    return;
  }
  state_.editor.savedAs(request.file, hashOf(bytes));
  state_.remember(request.file);
}

}  // namespace pinhole
