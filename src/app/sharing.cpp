#include "app/sharing.h"

#include <fmt/format.h>

#include "platform/errors.h"

namespace pinhole {

namespace {

/// A file's name within the site; nothing if it is not hosted there.
std::optional<std::string> hostedName(const std::string& file, const std::string& siteFolder) {
  if (siteFolder.empty() || !file.starts_with(siteFolder + '/')) return std::nullopt;
  const std::string name = file.substr(siteFolder.size() + 1);
  return isHostedName(name) ? std::optional(name) : std::nullopt;
}

/// The built-in lesson that the session's document still is; empty if none.
std::string builtinLessonOf(const Session& session) {
  if (session.chosen.empty() || !session.chosen.front().starts_with(kLessonPrefix)) return {};
  const std::string name = session.chosen.front().substr(kLessonPrefix.size());
  return builtinLesson(name) == session.document ? name : "";
}

std::size_t lengthOf(const Link& link) {
  return formatLink(link).size();
}

/// The session with its present step as the whole lesson.
Editor withStepAlone(Editor editor) {
  Session& session = editor.session();
  session.document.steps = {session.document.steps[session.step.value()]};
  session.step = 0;
  return editor;
}

}  // namespace

Link linkOf(const Editor& editor, const std::string& siteFolder) {
  // A link leads to an exercise, and not to one student's numbers or work.
  const Session& session = editor.session().attempt.empty() ? editor.session() : editor.session().asWritten();
  const Document& document = session.document;
  Link link;
  const auto hosted = hostedName(session.file, siteFolder);
  if (session.step) {
    link.step = static_cast<int>(*session.step) + 1;
    link.answered = session.answered;
    link.set = difference(sceneOfStep(document, *session.step, session.answered), session.scene);
    link.moved = Renumbering(session.written, session.scene).places();
    link.lesson = builtinLessonOf(session);
    if (hosted && editor.documentIsOnDisk()) link.files = {*hosted};
    if (!link.namesDocument()) link.document = document;
  } else if (hosted && document.steps.empty()) {
    link.files = {*hosted};
    link.set = difference(document.base, session.scene);
  } else {
    link.document = {.title = document.title, .base = session.scene, .font = document.font, .files = document.files};
  }

  const auto relative = [&](const Source& source) {
    if (packedName(source.name)) return source.name;
    if (const auto name = hostedName(source.name, siteFolder)) return *name;
    throw std::runtime_error(fmt::format("a link cannot carry {}", lastPart(source.name)));
  };
  mapSources(link.set, relative);
  if (!link.document) return link;
  mapSources(*link.document, relative);
  std::size_t packedBytes = 0;
  for (const auto& file : link.document->files) packedBytes += file.second->size();
  if (packedBytes > 10 * kLongestLink) throw std::runtime_error("the models inside this file are too large for a link");
  if (*link.document != Document{.base = link.document->base}) return link;
  const Link fromDefault{.set = difference(defaultDocument().base, link.document->base)};
  return lengthOf(fromDefault) < lengthOf(link) ? fromDefault : link;
}

bool isSiteAddress(std::string_view site) {
  const bool blank = std::ranges::any_of(site, [](unsigned char c) { return c <= ' '; });
  return !blank &&
         ((site.starts_with("https://") && site.size() > 8) || (site.starts_with("http://") && site.size() > 7));
}

ui::Share shareOf(Editor editor, std::string site, const std::string& siteFolder) {
  site = std::string(trimmed(std::string_view(site).substr(0, site.find('#'))));
  if (!isSiteAddress(site)) {
    return {.problem = "A link needs the address at which the browser build is hosted, starting with https://."};
  }
  try {
    Scene& scene = editor.session().scene;
    editor.pin(scene);
    scene.camera.aspect = scene.camera.aspect.value_or(std::round(editor.aspectOnScreen() * 1e4) / 1e4);
    const auto urlOf = [&](const Editor& of) { return site + '#' + formatLink(linkOf(of, siteFolder)); };
    ui::Share share{.url = urlOf(editor)};
    share.code =
        share.url.size() > ui::kLongestQrCode && editor.session().step ? urlOf(withStepAlone(editor)) : share.url;
    if (share.url.size() > kLongestLink)
      throw std::runtime_error(fmt::format("its link would have {} characters", share.url.size()));
    if (share.code.size() > ui::kLongestQrCode) {
      share.code.clear();
      share.problem = "This is too much for a QR code that a room can scan. Send the link, or publish it as one page.";
    }
    return share;
  } catch (const std::runtime_error& error) {
    return {.problem = fmt::format(
                "This does not fit in a link: {}. Publish it as one page, or host its files beside the page.",
                error.what())};
  }
}

LinkRequest requestOf(Link link, const std::string& siteFolder) {
  const auto hosted = [&](const Source& source) {
    if (packedName(source.name)) return source.name;
    if (siteFolder.empty())
      throw InputError("the link", 0, fmt::format("it needs {}, which is not hosted here", source.name));
    return siteFolder + '/' + source.name;
  };
  mapSources(link.set, hosted);
  if (link.document) mapSources(*link.document, hosted);
  LinkRequest request{{.document = link.document},
                      {.set = link.set, .step = link.step, .answered = link.answered, .moved = link.moved}};
  if (!link.lesson.empty()) request.open.files = {std::string(kLessonPrefix) + link.lesson};
  for (const std::string& file : link.files) request.open.files.push_back(hosted({Source::Kind::model, file}));
  return request;
}

}  // namespace pinhole
