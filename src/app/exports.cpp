#include "app/exports.h"

#include <algorithm>

#include <fmt/format.h>

#include "overlay/readout.h"
#include "platform/errors.h"
#include "scene/base64.h"

namespace pinhole {

namespace {

constexpr std::uint64_t kMaxPackedBytes = 700'000'000;  // As base64 they still make a file that opens.

/// The longest folder that holds all the files, so that no more of the author's paths is given away.
std::size_t commonFolderLength(const std::vector<std::string>& files) {
  std::size_t length = files.front().rfind('/') + 1;
  for (const std::string& file : files) {
    while (length > 0 && file.compare(0, length, files.front(), 0, length) != 0) {
      length = length == 1 ? 0 : files.front().rfind('/', length - 2) + 1;
    }
  }
  return length;
}

/// Puts an asset's files under `folder` and returns its new source. A model that finds a texture only by a path on
/// its author's disk finds it again when all its files lie side by side.
std::string pack(AssetStore& assets, const Asset& asset, const std::string& folder, Document& document) {
  const std::vector<std::string> files = asset.files();
  for (const bool flat : {false, true}) {
    MemoryFiles::Contents contents;
    const auto nameOf = [&](const std::string& file) {
      return folder + file.substr(flat ? file.rfind('/') + 1 : commonFolderLength(files));
    };
    for (const std::string& file : files) {
      contents[nameOf(file)] = std::make_shared<const std::string>(assets.storage().read(file, kMaxPackedBytes));
    }
    std::string source = std::string(kPackedPrefix) + nameOf(files.front());
    Progress progress;
    const Asset again = loadAsset(assets.storage(), {asset.source.kind, source}, contents, progress);
    if (again.error.empty() && (!again.model || again.model->files.size() == files.size())) {
      document.files.merge(contents);
      return source;
    }
  }
  throw InputError(asset.source.name, 0, "its materials cannot be packed; put its textures in its own folder");
}

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    html += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

std::string htmlOf(const Line& line) {
  if (line.kind == Line::Kind::plot) return {};
  if (line.kind != Line::Kind::matrix) {
    return fmt::format("<div><span>{}</span> {}</div>\n", escaped(line.label), escaped(valueOf(line)));
  }
  std::string html = fmt::format("<div><span>{}</span></div><table>", escaped(line.label));
  for (std::size_t i = 0; i < line.numbers.size(); ++i) {
    html += fmt::format("{}<td>{}", i % line.side() == 0 ? "<tr>" : "", shortNumber(line.numbers[i]));
  }
  return html + "</table>\n";
}

std::string numbersOf(const Step& step, const Figure& figure) {
  std::string html;
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    if (info == nullptr) continue;
    html += fmt::format("<aside><h3>{}</h3>\n", escaped(info->title));
    for (const Line& line : linesOf(name, *figure.views().frame, figure.measurements())) html += htmlOf(line);
    html += "</aside>\n";
  }
  return html;
}

std::string shellWord(std::string_view word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,:=/+-";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) return std::string(word);
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

}  // namespace

Document packed(Document document, AssetStore& assets) {
  std::map<std::string, std::string> renamed;
  for (const Source& source : sourcesOf(document)) {
    if (source.name.starts_with(kPackedPrefix)) continue;
    const auto known = assets.all().find(source);
    Progress progress;
    const bool read = known != assets.all().end() && known->second.model;
    const Asset asset = read ? known->second : loadAsset(assets.storage(), source, {}, progress);
    if (!asset.error.empty()) throw std::runtime_error(asset.error);
    std::string folder;
    for (std::size_t n = document.files.size() + 1; folder.empty(); ++n) {
      folder = fmt::format("{}/", n);
      const auto next = document.files.lower_bound(folder);
      if (next != document.files.end() && next->first.starts_with(folder)) folder.clear();
    }
    renamed[source.name] = pack(assets, asset, folder, document);
  }
  std::uint64_t bytes = 0;
  for (const auto& file : document.files) bytes += file.second->size();
  if (bytes > kMaxPackedBytes)
    throw std::runtime_error("the models and images come to more than the 700 MB that one file holds");
  mapSources(document, [&](const std::string& source) { return renamed.contains(source) ? renamed[source] : source; });
  return document;
}

std::string handoutOf(const Document& document, const Patch& set, AssetStore& assets, const FigureOptions& options) {
  if (document.steps.empty()) throw BadValue("a handout needs a lesson, and this is a scene without steps");
  const std::string title = escaped(document.title.empty() ? "Lesson" : document.title);
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>\nbody {{ font: 17px/1.5 sans-serif; max-width: 56em; margin: auto; padding: 1em }}\n"
      "section {{ break-inside: avoid; margin-bottom: 2.5em }}\nimg {{ width: 100% }}\np {{ white-space: pre-line }}\n"
      "aside {{ display: inline-block; vertical-align: top; margin-right: 2em; font-size: 85% }}\n"
      "span {{ color: #556 }}\ntable {{ border: solid #556; border-width: 0 2px; border-radius: 6px }}\n"
      "td {{ text-align: right; padding: 0 .6em }}\n</style>\n<h1>{0}</h1>\n",
      title);
  Figure figure(assets, document, options);
  const PinCamera pin = pinFor(assets, options.framing());
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    const Step& step = document.steps[i];
    const auto picture = [&](bool answered) {
      const Image image = figure.draw(patched(sceneOfStep(document, i, answered, pin), set, pin));
      return fmt::format("<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n", escaped(step.title),
                         toBase64(encodePng(image, false)));
    };
    const auto words = [&](const std::string& text, bool hidden) {
      return "<p>" + escaped(withLiveValues(text, *figure.views().frame, figure.measurements(), hidden)) + "</p>\n";
    };
    const std::string asked = picture(false);
    html += fmt::format("<section>\n<h2>{}. {}</h2>\n", i + 1, escaped(step.title));
    if (step.hold != Hold::picture) html += asked;
    html += words(step.caption, step.hold == Hold::numbers);
    if (step.isQuestion()) {
      html += "<details><summary>Answer</summary>\n";
      if (step.hold == Hold::picture || !step.reveal.empty()) html += picture(true);
      html += words(step.answer, false);
    }
    html += numbersOf(step, figure) + (step.isQuestion() ? "</details>\n" : "") + "</section>\n";
  }
  return html;
}

std::string commandLineOf(const Session& session, bool saved) {
  std::string line = "pinhole";
  Scene from = defaultDocument().base;
  // Edited shaders and packed models are in the file alone.
  if (!session.scene.shaders.empty() || !session.document.files.empty()) {
    if (!saved || session.file.empty())
      throw std::runtime_error(
          "save first: a command line can only name the file that holds edited shaders or packed models");
    line += " " + shellWord(session.file);
    if (!session.step) return line;
    line += fmt::format(" --step {}", *session.step + 1);
    from = sceneOfStep(session.document, *session.step, false);
  }
  for (const Assignment& assignment : difference(from, session.scene))
    line += " --set " + shellWord(formatAssignment(assignment));
  return line;
}

}  // namespace pinhole
