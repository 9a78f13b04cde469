#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "platform/base64.h"
#include "platform/paths.h"
#include "scene/document_json.h"
#include "scene/exercise_json.h"
#include "scene/named_keys.h"

// Writing scenes, lessons and autosaves.

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Field& field, const Value& value) {
  if (const auto* on = std::get_if<bool>(&value)) return *on;
  if (!std::holds_alternative<Vec4>(value) && !std::holds_alternative<Mat4>(value)) return formatValue(field, value);
  const std::string numbers = formatValue(field, value);
  return Json::parse(numbers.find(',') == std::string::npos ? numbers : "[" + numbers + "]");
}

/// The place for a key's value, under the groups and lists that hold it. With `nested` those groups are made; else only
/// the lists that are stated whole take their keys, and the others stay dotted.
Json& slotOf(Json& root, const std::string& key, bool nested) {
  const auto parts = split(key, ".");
  if (const Field* named = namedFieldOf(key)) return root[std::string(parts[0])][key.substr(named->key.size())];
  if (fmt::to_string(fmt::join(parts, ".")) != key || parts.empty())
    return root[key];  // An unknown key may be anything.
  Json* parent = &root;
  std::string name(parts[0]);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const bool isIndex = parts[i].find_first_not_of("0123456789") == std::string_view::npos;
    const std::size_t index = isIndex ? std::strtoul(std::string(parts[i]).c_str(), nullptr, 10) : 0;
    const auto holder = parent->find(name);
    const bool stated = holder != parent->end();
    if (isIndex && i + 1 < parts.size() && stated && holder->is_array() && index < holder->size() &&
        (*holder)[index].is_object()) {
      parent = &(*holder)[index];
      name = parts[++i];
    } else if (!isIndex && (stated ? holder->is_object() : (nested || parent != &root) && findField(key) != nullptr)) {
      parent = &(*parent)[name];
      name = parts[i];
    } else {
      name += fmt::format(".{}", parts[i]);
    }
  }
  return (*parent)[name];
}

Json jsonOf(const Patch& patch, const std::vector<UnknownKey>& unknown, bool nested) {
  Json root = Json::object();
  for (const auto& [key, value] : patch) {
    const Field& field = fieldOf(key);
    // A key that comes again must also come after those in between.
    if (!nested) root.erase(key);
    slotOf(root, key, nested) = field.type == FieldType::list
                                    ? Json(static_cast<std::size_t>(std::get<Vec4>(value).x), Json::object())
                                    : jsonOf(field, value);
  }
  for (const auto& [key, json] : unknown) slotOf(root, key, false) = Json::parse(json);
  return root;
}

Json jsonOf(const Hold& hold) {
  std::vector<std::string> words = hold.names;
  if (hold.picture) words.insert(words.begin(), "picture");
  if (hold.numbers) words.insert(words.begin(), "numbers");
  return hold.names.empty() && words.size() == 1 ? Json(words[0]) : Json(words);
}

Json jsonOf(const Step& step) {
  Json json{{"title", step.title}, {"caption", step.caption}};
  if (!step.topics.empty()) json["topics"] = step.topics;
  if (Json set = jsonOf(step.set, step.unknownInSet, false); !set.empty()) json["set"] = std::move(set);
  if (!step.controls.empty()) json["controls"] = step.controls;
  if (!step.readouts.empty()) json["readouts"] = step.readouts;
  if (step.exercise)
    json["exercise"] = writeExercise(*step.exercise, [](const Patch& patch) { return jsonOf(patch, {}, false); });
  if (!step.answer.empty()) json["answer"] = step.answer;
  if (step.hold != Hold()) json["hold"] = jsonOf(step.hold);
  if (Json reveal = jsonOf(step.reveal, step.unknownInReveal, false); !reveal.empty())
    json["reveal"] = std::move(reveal);
  for (const UnknownKey& unknown : step.unknown) json[unknown.key] = Json::parse(unknown.json);
  return json;
}

Json jsonOf(const Document& document) {
  Json root{{"pinhole", kFormatVersion}};
  if (!document.title.empty()) root["title"] = document.title;
  if (!document.font.empty()) root["font"] = document.font;
  if (!document.site.empty()) root["site"] = document.site;
  if (document.studentsCopy) root["students_copy"] = true;

  Scene defaults;  // Changed lights are written as a whole list, which reads better than `lights.0.type`.
  if (document.base.lights != defaults.lights) defaults.lights.resize(document.base.lights.empty() ? 1 : 0);
  root.update(jsonOf(difference(defaults, document.base), document.unknown, true));

  for (const Step& step : document.steps) root["steps"].push_back(jsonOf(step));
  for (const auto& [file, bytes] : document.files) root["files"][file] = toBase64(*bytes);
  return root;
}

/// Indented, but with each list of plain values on one line.
std::string textOf(const Json& json) {
  const std::string indented = json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  std::string text;
  bool joining = false;
  for (std::size_t start = 0, end = 0; start < indented.size(); start = end + 1) {
    end = indented.find('\n', start);
    const std::string_view line = std::string_view(indented).substr(start, end - start);
    const std::string_view item = trimmed(line);
    text += joining ? item : line;
    if (line.ends_with('[')) joining = indented[indented.find_first_not_of(' ', end + 1)] != '{';
    if (item.starts_with(']') || item.ends_with('{')) joining = false;
    text += !joining ? "\n" : line.ends_with(',') ? " " : "";
  }
  return text;
}

/// The way from a document's folder to a file.
std::string relativeName(const std::string& file, const std::string& document, const Storage* storage) {
  const auto between = [](const std::string& from, const std::string& to) {
    return nameOf(pathOf(to).lexically_proximate(pathOf(from)));
  };
  if (storage == nullptr) return between(folderPart(document), file);
  const std::string folder = folderPart(storage->absolute(document));
  const std::string plain = between(folder, storage->absolute(file));
  // `..` leaves a linked folder at the link's far end.
  const bool leads = storage->canonical(folder + plain) == storage->canonical(file);
  return leads ? plain : between(storage->canonical(folder), storage->canonical(file));
}

}  // namespace

std::string formatDocument(Document document, const std::string& name, const Storage* storage) {
  mapSources(document, [&](const Source& source) {
    if (source.name.starts_with(kPackedPrefix)) return source.name;
    const std::string relative = relativeName(source.name, name, storage);
    return isFileSource(relative) ? relative : "./" + relative;
  });
  return textOf(jsonOf(document));
}

std::string formatSession(const Session& session) {
  Json root{{"file", session.file},
            {"fingerprint", session.fingerprint},
            {"chosen", session.chosen},
            {"document", jsonOf(session.step ? session.document : session.saved())}};
  if (session.step) {
    // A student's numbers and work are kept apart from the lesson.
    const Session& shown = session.attempt.empty() ? session : session.asWritten();
    root.update({{"step", *session.step},
                 {"answered", shown.answered},
                 {"shown", jsonOf(Document{.base = shown.scene})},
                 {"moved", Renumbering(shown.written, shown.scene).places()}});
  }
  return textOf(root);
}

}  // namespace pinhole
