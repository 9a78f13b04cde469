#include "app/workspace.h"

#include <algorithm>

#include "app/exports.h"
#include "app/shader_folder.h"
#include "platform/paths.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

constexpr double kPollSeconds = 0.4;
constexpr double kAutosaveSeconds = 0.5;
constexpr double kProgressSeconds = 0.1;
constexpr std::size_t kMostRecent = 8;
constexpr std::size_t kMostMessages = 40;

bool isOnDisk(const std::string& name) {
  return isFileSource(name) && !name.starts_with(kLessonPrefix);
}

}  // namespace

Workspace::Workspace(Platform& platform)
    : assets(platform.storage(), false),
      preferences(readPreferences(platform)),
      platform_(platform),
      autosave_(platform),
      watcher_(platform.storage()),
      remembered_(preferences),
      jobs_([&platform] { platform.wake(); }) {
  status.recoverable = autosave_.hasOrphan();
}

void Workspace::say(std::string text, bool error) {
  const ui::Message message{std::move(text), error};
  std::erase(status.messages, message);
  if (status.messages.size() >= kMostMessages) status.messages.erase(status.messages.begin());
  status.messages.push_back(message);
  platform_.report(message);
}

void Workspace::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    say(error.what(), true);
  }
}

void Workspace::remember(const std::string& file) {
  if (!isOnDisk(file)) return;
  auto& recent = preferences.recent;
  std::erase(recent, platform_.storage().absolute(file));
  recent.insert(recent.begin(), platform_.storage().absolute(file));
  recent.resize(std::min(recent.size(), kMostRecent));
}

void Workspace::read(const std::vector<std::string>& files, const std::function<void(Opened)>& opened,
                     const std::function<void()>& failed) {
  const auto fail = [this, failed](const std::string& message) {
    if (failed) failed();
    say(message, true);
  };
  const auto work = [this, files, opened, fail](Progress& progress) -> std::function<void()> {
    return [result = readFiles(platform_.storage(), files, progress), opened, fail] {
      try {
        opened(result);
      } catch (const std::exception& error) {
        fail(error.what());
      }
    };
  };
  jobs_.start(files.empty() ? "the default scene" : lastPart(files.front()), work, fail);
}

void Workspace::take(const Asset& asset) {
  assets.adopt(asset);
  for (const std::string& file : asset.files()) watcher_.watchIfNew(file);
  if (!asset.error.empty()) say(asset.error, true);
  if (!asset.model) return;
  for (const std::string& notice : asset.model->notices) say(lastPart(asset.source.name) + ": " + notice, false);
}

void Workspace::replace(Session session) {
  editor.commit();
  session.opening = openings;
  editor.session() = std::move(session);
  editor.commit();
}

void Workspace::show(Opened opened, const Start& start) {
  if (opened.onlyModels) opened.document.base.view.layout = Layout::split;
  for (const std::string& file : shaderFiles_) readShaderFile(platform_.storage(), file, opened.document.base.shaders);
  const Session outline{.document = opened.document,
                        .step = opened.document.steps.empty() ? std::nullopt : std::optional<std::size_t>(0),
                        .scene = opened.document.base};
  Session session = startSession(opened, start, assets, framingOf(outline));
  replace(std::move(session));
  editor.markSaved();

  status.messages.clear();
  watcher_.clear();
  for (const std::string& file : shaderFiles_) watcher_.watch(file);
  if (!opened.file.empty()) watcher_.watch(opened.file);
  assets.keepOnly(sourcesOf(opened.document));
  for (std::string& notice : opened.notices) say(std::move(notice), false);
  for (const Asset& asset : opened.assets) take(asset);
}

void Workspace::start(const std::vector<std::string>& files, const Start& start, const std::string& shaderFolder) {
  if (!shaderFolder.empty()) shaderFiles_ = prepareShaderFolder(platform_.storage(), shaderFolder);
  const auto first = [this](Opened opened, const Start& with) {
    ++openings;
    show(std::move(opened), with);
    editor.forgetHistory();
  };
  read(
      files,
      [=, this](Opened opened) {
        first(std::move(opened), start);
        if (files.size() == 1) remember(files.front());
      },
      [=, this] { guarded([&] { first({.document = defaultDocument()}, {}); }); });
  if (std::ranges::none_of(files, isOnDisk)) {
    settle();  // What is built in is there for the first frame.
  }
}

void Workspace::open(const std::vector<std::string>& files) {
  cancelLoading();
  read(files, [this, files](Opened opened) {
    ++openings;
    show(std::move(opened), {});
    if (files.size() == 1) remember(files.front());
  });
}

void Workspace::fetch(std::vector<Source> sources, const std::function<void(const Asset&)>& then) {
  if (sources.empty()) return;
  const std::string title = lastPart(sources.front().name);
  const auto work = [this, sources = std::move(sources), then,
                     files = editor.session().document.files](Progress& progress) -> std::function<void()> {
    std::vector<Asset> loaded;
    loaded.reserve(sources.size());
    for (const Source& source : sources) loaded.push_back(loadAsset(platform_.storage(), source, files, progress));
    return [this, loaded, then, files] {
      if (files != editor.session().document.files) return;  // Another document is open by now.
      for (const Asset& asset : loaded) {
        take(asset);
        if (then && asset.error.empty()) then(asset);
      }
    };
  };
  jobs_.start(title, work, [this](const std::string& message) { say(message, true); });
}

void Workspace::fetchWanted() {
  fetch(assets.takeWanted());
}

void Workspace::attach(Source::Kind kind, const std::vector<std::string>& files) {
  std::vector<Source> sources;
  sources.reserve(files.size());
  for (const std::string& file : files) sources.push_back({kind, platform_.storage().absolute(file)});
  fetch(std::move(sources), [this](const Asset& asset) {
    Scene& scene = editor.scene();
    if (asset.font) editor.session().document.font = asset.source.name;
    if (asset.texture && scene.pick.object < std::ssize(scene.objects)) {
      scene.objects[scene.pick.object].material.texture = asset.source.name;
    }
    if (asset.model && static_cast<double>(scene.objects.size()) < fieldOf("objects").max) {
      scene.pick = {.object = static_cast<int>(scene.objects.size()), .handle = Handle::object};
      scene.objects.push_back({.model = asset.source.name});
      const Framing framing = framingOf(editor.session());
      fitCamera(scene, assets, cameraAspectOf(scene, framing.area, framing.gap));
    }
  });
}

void Workspace::cancelLoading() {
  jobs_.cancelAll();
}

void Workspace::reload(const std::string& file) {
  if (std::ranges::count(shaderFiles_, file) > 0)
    guarded([&] { readShaderFile(platform_.storage(), file, editor.session().scene.shaders); });
  std::vector<Source> stale;
  for (const auto& [source, asset] : assets.all()) {
    if (std::ranges::count(asset.files(), file) > 0) stale.push_back(source);
  }
  const bool isDocument = file == editor.session().file;
  if (isDocument || !stale.empty()) {
    std::erase_if(status.messages, [&](const ui::Message& message) { return message.text.starts_with(file); });
  }
  fetch(std::move(stale));
  if (!isDocument) return;
  if (editor.unsaved()) {
    say(file + " has changed on disk. It was not read again, since there are unsaved changes here.", false);
    return;
  }
  read({file}, [this, file](Opened opened) {
    const Session& session = editor.session();
    if (session.file != file || editor.unsaved()) return;
    const auto steps = static_cast<int>(opened.document.steps.size());
    const int step = std::min(static_cast<int>(session.step.value_or(0)) + 1, steps);
    show(std::move(opened), {.step = steps > 0 ? std::optional(step) : std::nullopt, .answered = session.answered});
  });
}

void Workspace::recover(bool restore) {
  if (!autosave_.hasOrphan()) return;
  try {
    if (restore) {
      Session session = autosave_.readOrphan();
      autosave_.write(session);  // The old copy goes only once there is a new one.
      ++openings;
      replace(std::move(session));
      editor.markUnsaved();
    }
    autosave_.dropOrphan();
  } catch (const std::exception& error) {
    say(error.what(), true);
    autosave_.passOrphan();
  }
  status.recoverable = autosave_.hasOrphan();
}

void Workspace::write(ui::Purpose purpose, const std::string& file, const Scene& shown,
                      const ui::PictureOptions& picture) {
  using ui::Purpose;
  guarded([&] {
    const Session& session = editor.session();
    Document document = session.saved();
    if (purpose == Purpose::picture) {
      Scene scene = shown;
      scene.view.layout = picture.layout.value_or(scene.view.layout);
      Figure figure(assets, document, {.size = picture.size, .clear = picture.clear});
      platform_.write(file, encodePng(figure.draw(scene), picture.clear));
    } else if (purpose == Purpose::handout) {
      platform_.write(file, handoutOf(document, {}, assets, {}));
    } else {
      if (purpose == Purpose::pack) document = packed(std::move(document), assets);
      if (purpose == Purpose::saveScene) {
        document.steps.clear();
        document.base = session.scene;
      }
      platform_.write(file, formatDocument(document, file));
    }
    std::erase_if(status.messages, [&](const ui::Message& message) { return message.text.starts_with(file); });
    if (purpose != Purpose::save) {
      say("Saved " + lastPart(file), false);
      return;
    }
    editor.savedAs(file);
    watcher_.watch(file);
    remember(file);
  });
}

void Workspace::flush(bool always) {
  autosaveAt_.reset();
  autosaved_ = editor.session();
  if (closed_) return;
  guarded([&] { always || editor.unsaved() ? autosave_.write(autosaved_) : autosave_.clear(); });
}

void Workspace::close() {
  update(now_);
  closed_ = true;
  autosave_.clear();
}

bool Workspace::update(double now) {
  now_ = now;
  const std::vector<ui::Message> before = status.messages;
  bool changed = std::exchange(arrived_, false);
  changed = jobs_.collect() || changed;
  if (now >= pollAt_) {
    pollAt_ = now + kPollSeconds;
    for (const std::string& file : watcher_.poll()) {
      reload(file);
      changed = true;
    }
  }
  assets.setPacked(editor.session().document.files);
  const Jobs::Job* job = jobs_.current();
  status.loading = job != nullptr ? job->title : "";
  status.progress = job != nullptr ? job->progress.fraction.load() : 0;

  if (!autosaveAt_ && editor.session() != autosaved_) autosaveAt_ = now + kAutosaveSeconds;
  if (autosaveAt_ && now >= *autosaveAt_) flush();
  if (preferences != remembered_) {
    remembered_ = preferences;
    guarded([&] { writePreferences(platform_, preferences); });
  }
  return changed || status.messages != before;
}

std::optional<double> Workspace::nextUpdate() const {
  std::optional<double> next = autosaveAt_;
  if (!watcher_.empty()) next = std::min(next.value_or(pollAt_), pollAt_);
  if (jobs_.current() != nullptr) next = std::min(next.value_or(now_ + kProgressSeconds), now_ + kProgressSeconds);
  return next;
}

}  // namespace pinhole
