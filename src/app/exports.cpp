#include "app/exports.h"

#include <algorithm>

#include <fmt/format.h>

#include "overlay/caption.h"
#include "platform/errors.h"
#include "scene/base64.h"

namespace pinhole {

namespace {

constexpr std::string_view kLessonPlace = "@PINHOLE_LESSON@";

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    html += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

std::string htmlOf(const Line& line) {
  const Quantity& quantity = line.quantity;
  if (line.kind == Line::Kind::plot) return {};
  if (line.kind != Line::Kind::matrix || quantity.held) {
    return fmt::format("<div><span>{}</span> {}</div>\n", escaped(line.label),
                       escaped(line.id.empty() ? line.text : quantity.text()));
  }
  std::string html = fmt::format("<div><span>{}</span></div><table>", escaped(line.label));
  const std::vector<double> numbers = quantity.numbers();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    html += fmt::format("{}<td>{}", i % quantity.side() == 0 ? "<tr>" : "", shortNumber(numbers[i]));
  }
  return html + "</table>\n";
}

std::string numbersOf(const Step& step, const Figure& figure, const Hold& hold) {
  std::string html;
  for (const std::string& name : step.readouts) {
    const ReadoutInfo* info = findReadout(name);
    const Readout lines = linesOf(name, *figure.views().frame, figure.measurements(), hold);
    if (lines.empty()) continue;
    html += fmt::format("<aside><h3>{}</h3>\n", escaped(info->title));
    for (const Line& line : lines) html += htmlOf(line);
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

std::string publishedPage(std::string page, std::string_view document) {
  const std::size_t place = page.find(kLessonPlace);
  if (place == std::string::npos) throw InputError("standalone.html", 0, "it has no place for a lesson");
  std::string text;  // Inside a script element, only `<` can end the text early.
  text.reserve(document.size());
  for (const char c : document) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return page.replace(place, kLessonPlace.size(), text);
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
    const auto side = [&](bool answered) {
      const Hold hold = answered ? Hold() : step.hold;
      const Scene scene = patched(sceneOfStep(document, i, answered, pin), set, pin);
      const Image image = figure.draw(scene, hold);
      const bool allHeld = std::ranges::all_of(figure.views().views, &View::held);
      const bool asBefore = answered && step.reveal.empty() && step.hold == Hold();
      std::string part;
      if (!allHeld && !asBefore) {
        part = fmt::format("<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n", escaped(step.title),
                           toBase64(encodePng(image, false)));
        if (!scene.shaders.empty()) part += "<div><span>Drawn with an edited shader.</span></div>\n";
      }
      const std::string words =
          withLiveValues(answered ? step.answer : step.caption, *figure.views().frame, figure.measurements(), hold);
      return part + "<p>" + escaped(words) + "</p>\n" + (asBefore ? "" : numbersOf(step, figure, hold));
    };
    html += fmt::format("<section>\n<h2>{}. {}</h2>\n{}", i + 1, escaped(step.title), side(false));
    if (step.isQuestion()) html += fmt::format("<details><summary>Answer</summary>\n{}</details>\n", side(true));
    html += "</section>\n";
  }
  return html;
}

std::string commandLineOf(const Session& session, bool saved) {
  std::string line = "pinhole";
  Scene from = defaultDocument().base;
  if (!session.document.files.empty()) {  // Packed models are in the file alone.
    if (!saved || session.file.empty())
      throw std::runtime_error("save first: a command line can only name the file that holds packed models");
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
