#include "app/loader.h"

#include <fmt/format.h>

#include "app/shader_folder.h"
#include "app/text_file.h"
#include "geometry/hashing.h"
#include "pipeline/views.h"
#include "platform/errors.h"

namespace pinhole {

namespace {

constexpr double kWatchSeconds = 0.4;

}  // namespace

bool changedOnDisk(const Storage& storage, const Session& session) {
  if (session.file.empty() || !storage.info(session.file)) return false;
  try {
    return hashOf(readText(storage, session.file)) != session.fingerprint;
  } catch (const InputError&) {
    return true;
  }
}

void Loader::read(const OpenRequest& request, const std::function<void(Opened)>& then, const Jobs::Failed& failed) {
  if (std::ranges::any_of(request.files, isStoredName) || (request.document && !sourcesOf(*request.document).empty())) {
    const std::string title = request.files.empty() ? "the link" : lastPart(request.files.front());
    state_.startLoad(
        title, {.open = request}, [then](Loaded loaded) { then(std::move(loaded.opened)); }, failed);
    return;
  }
  try {  // What is built in is there for the next frame.
    then(openFiles(state_.storage(), request, {}));
  } catch (const std::exception& error) {
    if (failed) return failed(error.what());
    state_.say(error.what(), true);
  }
}

void Loader::show(Opened opened, const Start& start) {
  if (opened.onlyModels)
    opened.document.base.view.layout = state_.preferences.modelOnly ? Layout::model : Layout::split;
  for (const std::string& file : shaderFiles_) readShaderFile(state_.storage(), file, opened.document.base.shaders);
  Session outline{.document = opened.document,
                  .step = opened.document.steps.empty() ? std::nullopt : std::optional<std::size_t>(0),
                  .scene = opened.document.base};
  for (const auto& [key, value] : start.set) {
    if (key == "view.layout") setValue(outline.scene, key, value);
  }
  Session session = startSession(opened, start, state_.assets, state_.framingOf(outline));
  if (!start.sameOpening) ++state_.openings;
  state_.replace(std::move(session));
  state_.editor.markSaved();
  state_.status.messages.clear();
  declined_.clear();
  state_.assets.keepOnly(sourcesOf(opened.document));
  for (std::string& notice : opened.notices) state_.say(std::move(notice), false);
  for (const Asset& asset : opened.assets) adopt(asset);
}

void Loader::start(const OpenRequest& request, const Start& start, const std::string& shaderFolder) {
  if (!shaderFolder.empty()) shaderFiles_ = prepareShaderFolder(state_.storage(), shaderFolder);
  const auto first = [this](Opened opened, const Start& with) {
    const bool untouched = !state_.editor.canUndo();
    show(std::move(opened), with);
    if (untouched) state_.editor.forgetHistory();
  };
  read(
      request,
      [=, this](Opened opened) {
        first(std::move(opened), start);
        if (request.files.size() == 1) state_.remember(request.files.front());
      },
      [=, this](const std::string& message) {
        state_.guarded([&] { first({.document = defaultDocument()}, {}); });
        state_.say(message, true);
      });
}

void Loader::open(const OpenRequest& request, const Start& start) {
  state_.jobs.cancelAll();
  read(request, [=, this](Opened opened) {
    show(std::move(opened), start);
    if (request.files.size() == 1) state_.remember(request.files.front());
  });
}

void Loader::adopt(const Asset& asset) {
  state_.assets.adopt(asset);
  if (!asset.error.empty()) state_.say(asset.error, true);
  if (!asset.model) return;
  for (const std::string& notice : asset.model->notices) state_.say(lastPart(asset.source.name) + ": " + notice, false);
}

void Loader::readAssets(std::vector<Source> sources, const std::function<void(const Asset&)>& then) {
  if (sources.empty()) return;
  const auto wanted = std::make_shared<int>();
  for (const Source& source : sources) underWay_[source] = wanted;
  const MemoryFiles::Contents packed = state_.editor.session().document.files;
  const auto arrived = [this, wanted, packed, then](const Loaded& loaded) {
    if (packed != state_.editor.session().document.files) return;  // Another document is open by now.
    for (const Asset& asset : loaded.assets) {
      adopt(asset);
      if (then && asset.error.empty()) then(asset);
    }
  };
  const auto failed = [this, sources](const std::string& message) {
    declined_.insert(sources.begin(), sources.end());
    state_.say(message, true);
  };
  const std::string title = lastPart(sources.front().name);
  state_.startLoad(title, {.sources = std::move(sources), .packed = packed}, arrived, failed);
}

void Loader::fetch(const std::set<Source>& sources) {
  std::erase_if(underWay_, [](const auto& entry) { return entry.second.expired(); });
  std::vector<Source> lacking;
  std::ranges::copy_if(sources, std::back_inserter(lacking), [&](const Source& source) {
    return !state_.assets.all().contains(source) && !underWay_.contains(source);
  });
  readAssets(std::move(lacking));
}

void Loader::fetchMissing() {
  std::set<Source> missing = state_.assets.takeMissing();
  if (std::exchange(declining_, false)) declined_.insert(missing.begin(), missing.end());
  state_.status.unread.clear();
  for (const Source& source : declined_) {
    if (missing.erase(source) > 0) state_.status.unread.push_back(lastPart(source.name));
  }
  fetch(missing);
}

void Loader::cancel() {
  state_.jobs.cancelAll();
  declining_ = true;
}

void Loader::attach(Source::Kind kind, const std::vector<std::string>& files, const std::string& imageKey) {
  std::vector<Source> sources;
  sources.reserve(files.size());
  for (const std::string& file : files) sources.push_back({kind, state_.storage().absolute(file)});
  readAssets(std::move(sources), [this, imageKey](const Asset& asset) { use(asset, imageKey); });
}

void Loader::use(const Asset& asset, const std::string& imageKey) {
  Editor& editor = state_.editor;
  const std::string& file = asset.source.name;
  if (std::ranges::count(editor.session().chosen, file) == 0) editor.session().chosen.push_back(file);
  if (asset.font) editor.session().document.font = file;
  if (const int picked = editor.scene().pick.object; asset.texture && picked < std::ssize(editor.scene().objects)) {
    editor.set(imageKey.empty() ? fmt::format("objects.{}.material.texture", picked) : imageKey, file);
  }
  if (!asset.model) return;
  editor.addObject({.model = file});
  const Framing framing = state_.framingOf(editor.session());
  editor.edit([&](Scene& scene) { fitCamera(scene, state_.assets, cameraAspectOf(scene, framing.area, framing.gap)); });
}

std::set<std::string> Loader::inputs() const {
  std::set<std::string> files = state_.assets.openedFiles();
  files.insert(shaderFiles_.begin(), shaderFiles_.end());
  return files;
}

bool Loader::watch(double now, bool justLoaded) {
  if (now < watchAt_ && !justLoaded) return false;
  std::set<std::string> files = inputs();
  if (const std::string& file = state_.editor.session().file; !file.empty() && !state_.platform.savesPacked())
    files.insert(file);
  watcher_.follow(files);
  if (now < watchAt_) return false;
  watchAt_ = now + kWatchSeconds;
  const std::vector<std::string> changed = watcher_.poll();
  for (const std::string& file : changed) reload(file);
  return !changed.empty();
}

void Loader::reload(const std::string& file) {
  Session& session = state_.editor.session();
  if (std::ranges::count(shaderFiles_, file) > 0) {
    state_.guarded([&] {
      readShaderFile(state_.storage(), file, session.document.base.shaders);  // So that it holds in every step.
      readShaderFile(state_.storage(), file, session.scene.shaders);
    });
  }
  std::vector<Source> stale;
  for (const auto& [source, asset] : state_.assets.all()) {
    if (asset.opened.contains(file)) stale.push_back(source);
  }
  if (!stale.empty()) state_.forgetMessagesAbout(file);
  readAssets(std::move(stale));
  if (file == session.file && changedOnDisk(state_.storage(), session)) reloadDocument();
}

void Loader::reloadDocument() {
  const std::string file = state_.editor.session().file;
  state_.forgetMessagesAbout(file);
  if (state_.editor.unsaved()) {
    state_.say(file + " has changed on disk. It was not read again, since there are unsaved changes here.", false);
    return;
  }
  read({.files = {file}}, [this, file](Opened opened) {
    const Session& session = state_.editor.session();
    if (session.file != file || state_.editor.unsaved()) return;
    const auto steps = static_cast<int>(opened.document.steps.size());
    const int step = std::min(static_cast<int>(session.step.value_or(0)) + 1, steps);
    opened.chosen = session.chosen;
    show(std::move(opened),
         {.step = steps > 0 ? std::optional(step) : std::nullopt, .answered = session.answered, .sameOpening = true});
  });
}

}  // namespace pinhole
