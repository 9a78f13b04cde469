#include "app/exports.h"

#include <fmt/format.h>

#include "platform/errors.h"

namespace pinhole {

namespace {

constexpr std::string_view kLessonPlace = "@PINHOLE_LESSON@";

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
