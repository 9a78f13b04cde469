#include "scene/json_lines.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include <nlohmann/json.hpp>

namespace pinhole {

std::size_t lineOfPath(const std::string& json, std::string_view path) {
  using Json = nlohmann::ordered_json;
  using Event = Json::parse_event_t;
  struct Open {
    std::string path;  ///< With a dot at its end.
    int next;          ///< In a list, the index of the next element; else −1.
  };
  const std::string wanted = std::string(path) + '.';
  std::istringstream stream(json);
  std::vector<Open> open;
  std::string here;
  std::size_t matched = 0;
  std::streamoff offset = 0;
  const auto arrive = [&](const std::string& part) {
    here = open.back().path + part + '.';
    if (here.size() < matched || !wanted.starts_with(here)) return;
    matched = here.size();
    offset = stream.tellg();
  };
  const auto follow = [&](int, Event event, const Json& parsed) {
    if (event == Event::key) {
      arrive(parsed.get<std::string>());
    } else if (event == Event::object_end || event == Event::array_end) {
      open.pop_back();
    } else {
      if (!open.empty() && open.back().next >= 0) arrive(std::to_string(open.back().next++));
      if (event != Event::value) open.push_back({here, event == Event::array_start ? 0 : -1});
    }
    return true;
  };
  const bool valid = !Json::parse(stream, follow, false, true).is_discarded();
  // The parser has read one character past a number, which may be the line's end.
  return valid && offset > 0 ? 1 + std::count(json.begin(), json.begin() + offset - 1, '\n') : 0;
}

}  // namespace pinhole
