#include "scene/document_json.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "platform/errors.h"
#include "platform/paths.h"
#include "scene/base64.h"
#include "scene/json_lines.h"
#include "scene/shader_migration.h"

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestNesting = 16;
constexpr std::array<std::string_view, 3> kHoldNames{"nothing", "numbers", "picture"};
constexpr std::array<std::string_view, 6> kParts{"pinhole", "title", "font", "steps", "shaders", "files"};

// Reading

class Reader {
 public:
  ParsedDocument read(const Json& root) {
    if (!root.is_object()) throw BadValue("a scene is a JSON object, in { and }");
    place_ = "pinhole";
    const int version = versionOf(root);
    Document& document = result_.document;
    Patch base;
    for (const auto& [key, json] : root.items()) {
      place_ = key;
      if (key == "title") {
        document.title = text(json, key);
      } else if (key == "font") {
        document.font = text(json, key);
      } else if (key == "steps") {
        for (const Json& step : expect(json, json.is_array(), key, "a list")) document.steps.push_back(readStep(step));
      } else if (key == "shaders" || key == "files") {
        readFiles(key, json);
      } else if (key != "pinhole" && !isMistypedPart(key)) {
        flatten(key, json, base);
      }
    }
    place_.clear();
    if (!root.contains("pinhole") && base.empty() && document.steps.empty()) {
      throw BadValue("this JSON is not a Pinhole scene: it has no \"pinhole\" version and no known key");
    }
    applying("", [&] { document.base = patched(document.base, base); });
    if (version == 1) migrateFormat1Shaders(document.base.shaders);
    for (std::size_t i = 0; i < document.steps.size(); ++i) {
      inStep(i, [&] {
        applying(fmt::format("steps.{}.set.", i), [&] { sceneOfStep(document, i, false); });
        if (!document.steps[i].reveal.empty())
          applying(fmt::format("steps.{}.reveal.", i), [&] { sceneOfStep(document, i, true); });
      });
    }
    return std::move(result_);
  }

  /// The dotted path of what was being read last, and so of a fault.
  const std::string& place() const { return place_; }

 private:
  /// A file that states no version is of the first.
  static int versionOf(const Json& root) {
    const Json stated = root.value("pinhole", Json(1));
    const Json version = stated.is_string() ? Json::parse(stated.get<std::string>(), nullptr, false) : stated;
    expect(version, version.is_number() && version >= 1, "pinhole",
           fmt::format("the format version, {}", kFormatVersion));
    if (version > kFormatVersion) {
      throw BadValue(fmt::format("it is in format version {}, and this Pinhole reads up to version {}; update Pinhole",
                                 version.dump(), kFormatVersion));
    }
    return version.get<int>();
  }

  static const Json& expect(const Json& json, bool good, std::string_view key, std::string_view what) {
    if (!good) throw BadValue(fmt::format("{}: expected {}", key, what));
    return json;
  }

  static std::string text(const Json& json, std::string_view key) {
    return expect(json, json.is_string(), key, "text in quotes").get<std::string>();
  }

  static std::vector<std::string> texts(const Json& json, std::string_view key) {
    std::vector<std::string> all;
    for (const Json& item : expect(json, json.is_array(), key, "a list")) all.push_back(text(item, key));
    return all;
  }

  template <class Action>
  static void inStep(std::size_t index, const Action& action) {
    try {
      action();
    } catch (const BadValue& error) {
      throw BadValue(fmt::format("step {}: {}", index + 1, error.what()));
    }
  }

  /// A patch that cannot be applied names its key first.
  template <class Action>
  void applying(const std::string& within, const Action& action) {
    try {
      action();
    } catch (const BadValue& error) {
      const std::string_view message = error.what();
      place_ = within + std::string(message.substr(0, message.find(':')));
      throw;
    }
  }

  const Field* known(const std::string& key) {
    try {
      return &fieldOf(key);
    } catch (const BadValue& error) {
      result_.notices.emplace_back(error.what());
      return nullptr;
    }
  }

  /// Whether an unknown key is nearer to a part of the document, such as `steps`, than to a key of the scene.
  bool isMistypedPart(const std::string& key) {
    std::vector<std::string_view> names;
    for (const Field& field : sceneFields()) names.push_back(field.key);
    names.insert(names.end(), kParts.begin(), kParts.end());
    const std::string_view nearest = nearestTo(key, names);
    const bool alike = key.find('.') == std::string::npos && lowerCase(key).starts_with(nearest.substr(0, 3));
    if (!alike || std::ranges::count(kParts, nearest) == 0) return false;
    result_.notices.push_back(fmt::format("unknown key \"{}\"; the nearest known key is \"{}\"", key, nearest));
    return true;
  }

  static Value valueOf(const std::string& key, const Field& field, const Json& json) {
    const bool isText = field.type == FieldType::text || field.type == FieldType::source;
    if (json.is_string() || isText) return parseValue(key, text(json, key));
    if (json.is_null() && field.takesAuto) return {};
    std::string typed = json.dump();  // 24, true and [1,2,3] read as they do after --set.
    if (json.is_array()) std::erase(typed, '"');
    return parseValue(key, typed);
  }

  /// Keys may be nested or dotted, or both. An array states its list whole.
  void flatten(const std::string& key, const Json& json, Patch& patch) {
    place_ = within_ + key;
    const Field* field = known(key);
    if (field == nullptr) return;
    const bool wholeList = field->type == FieldType::list && key.ends_with(field->key);
    if (field->isValue() || (wholeList && json.is_number())) {
      patch.push_back({key, valueOf(key, *field, json)});
    } else if (wholeList && json.is_array()) {
      patch.push_back({key, parseValue(key, std::to_string(json.size()))});
      for (std::size_t i = 0; i < json.size(); ++i) flatten(fmt::format("{}.{}", key, i), json[i], patch);
    } else {
      for (const auto& item : expect(json, json.is_object(), key, wholeList ? "a list" : "keys in { and }").items()) {
        flatten(key + "." + item.key(), item.value(), patch);
      }
    }
  }

  Patch readPatch(const Json& json, std::string_view key) {
    Patch patch;
    within_ = place_ + '.';
    for (const auto& item : expect(json, json.is_object(), key, "keys in { and }").items()) {
      flatten(item.key(), item.value(), patch);
    }
    within_.clear();
    return patch;
  }

  void readStepKey(Step& step, const std::string& key, const Json& json) {
    if (key == "title") {
      step.title = text(json, key);
    } else if (key == "caption") {
      step.caption = text(json, key);
    } else if (key == "answer") {
      step.answer = text(json, key);
    } else if (key == "set") {
      step.set = readPatch(json, key);
    } else if (key == "reveal") {
      step.reveal = readPatch(json, key);
    } else if (key == "controls") {
      step.controls = texts(json, key);
      for (const std::string& control : step.controls) known(control);
    } else if (key == "readouts") {
      step.readouts = texts(json, key);
    } else if (key == "topics") {
      step.topics = texts(json, key);
    } else if (key == "hold") {
      const auto name = std::ranges::find(kHoldNames, text(json, key));
      expect(json, name != kHoldNames.end(), key, "nothing, numbers or picture");
      step.hold = static_cast<Hold>(name - kHoldNames.begin());
    } else {
      const std::string_view nearest =
          nearestTo(key, {"title", "caption", "answer", "set", "reveal", "controls", "readouts", "topics", "hold"});
      result_.notices.push_back(
          fmt::format("unknown key \"{}\" in a step; the nearest known key is \"{}\"", key, nearest));
    }
  }

  Step readStep(const Json& json) {
    Step step;
    const std::string own = place_ = fmt::format("steps.{}", result_.document.steps.size());
    inStep(result_.document.steps.size(), [&] {
      for (const auto& item : expect(json, json.is_object(), "steps", "keys in { and }").items()) {
        place_ = own + '.' + item.key();
        readStepKey(step, item.key(), item.value());
      }
    });
    return step;
  }

  void readFiles(const std::string& key, const Json& json) {
    for (const auto& item : expect(json, json.is_object(), key, "names in { and }").items()) {
      place_ = key + '.' + item.key();
      if (key == "shaders") {
        result_.document.base.shaders[item.key()] = text(item.value(), key);
        continue;
      }
      auto bytes = fromBase64(text(item.value(), key));
      expect(json, bytes.has_value(), "files." + item.key(), "base64");
      result_.document.files[item.key()] = std::make_shared<const std::string>(std::move(*bytes));
    }
  }

  ParsedDocument result_;
  std::string place_;
  std::string within_;  ///< What stands before the keys of the patch being read.
};

Json parseJson(std::string_view text, const std::string& name) {
  try {
    const auto guard = [](int depth, Json::parse_event_t, Json&) {
      if (depth > kDeepestNesting) throw BadValue("brackets are nested too deeply");
      return true;
    };
    return Json::parse(text, guard, true, true);
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte > 0 ? error.byte - 1 : 0);
    if (trimmed(before).ends_with(',') && text.find_first_of("]}", before.size()) == before.size()) {
      throw InputError(name, 1 + std::ranges::count(before.substr(0, before.rfind(',')), '\n'),
                       "not valid JSON: remove the comma after the last item");
    }
    const std::string_view message = error.what();
    throw InputError(name, 1 + std::ranges::count(before, '\n'),
                     fmt::format("not valid JSON{:.200}", message.substr(message.find(':'))));
  } catch (const Json::exception& error) {
    throw InputError(name, 0, fmt::format("not valid JSON: {:.200}", error.what()));
  }
}

// Writing

Json jsonOf(const Field& field, const Value& value) {
  if (const auto* on = std::get_if<bool>(&value)) return *on;
  if (!std::holds_alternative<Vec4>(value)) return formatValue(field, value);
  const std::string numbers = formatValue(field, value);
  return Json::parse(field.count == 1 ? numbers : "[" + numbers + "]");
}

/// Nests each key under the group or list that holds it. Keys into a list that is not stated whole stay dotted.
Json jsonOf(const Patch& patch, bool nested) {
  Json root = Json::object();
  for (const auto& [key, value] : patch) {
    const Field& field = fieldOf(key);
    const auto parts = split(key, ".");
    Json* parent = &root;
    std::string name(parts[0]);
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const bool isIndex = parts[i][0] >= '0' && parts[i][0] <= '9';
      if (isIndex && parent->contains(name) && std::stoul(std::string(parts[i])) < (*parent)[name].size()) {
        parent = &(*parent)[name][std::stoul(std::string(parts[i]))];
        name = parts[++i];
      } else if (!isIndex && (nested || parent != &root)) {
        parent = &(*parent)[name];
        name = parts[i];
      } else {
        name += fmt::format(".{}", parts[i]);
      }
    }
    const bool isList = field.type == FieldType::list;
    (*parent)[name] =
        isList ? Json(static_cast<std::size_t>(std::get<Vec4>(value).x), Json::object()) : jsonOf(field, value);
  }
  return root;
}

Json jsonOf(const Step& step) {
  Json json{{"title", step.title}, {"caption", step.caption}};
  if (!step.topics.empty()) json["topics"] = step.topics;
  if (!step.set.empty()) json["set"] = jsonOf(step.set, false);
  if (!step.controls.empty()) json["controls"] = step.controls;
  if (!step.readouts.empty()) json["readouts"] = step.readouts;
  if (!step.answer.empty()) json["answer"] = step.answer;
  if (step.hold != Hold::nothing) json["hold"] = kHoldNames[static_cast<std::size_t>(step.hold)];
  if (!step.reveal.empty()) json["reveal"] = jsonOf(step.reveal, false);
  return json;
}

Json jsonOf(const Document& document) {
  Json root{{"pinhole", kFormatVersion}};
  if (!document.title.empty()) root["title"] = document.title;
  if (!document.font.empty()) root["font"] = document.font;

  Scene defaults;  // Changed lights are written as a whole list, which reads better than `lights.0.type`.
  if (document.base.lights != defaults.lights) defaults.lights.resize(document.base.lights.empty() ? 1 : 0);
  root.update(jsonOf(difference(defaults, document.base), true));

  for (const Step& step : document.steps) root["steps"].push_back(jsonOf(step));
  for (const auto& [file, text] : document.base.shaders) root["shaders"][file] = text;
  for (const auto& [file, bytes] : document.files) root["files"][file] = toBase64(*bytes);
  return root;
}

/// Indents as `dump` does, but keeps a vector on one line.
void print(const Json& json, const std::string& indent, std::string& out) {
  const auto plain = [](const Json& leaf) { return leaf.dump(-1, ' ', false, Json::error_handler_t::replace); };
  if (!json.is_structured() || json.empty()) {
    out += plain(json);
    return;
  }
  const bool oneLine = json.is_array() && !json.front().is_structured();
  const std::string inner = indent + "  ";
  out += json.is_array() ? "[" : "{";
  const char* separator = "";
  for (const auto& item : json.items()) {
    out += std::exchange(separator, oneLine ? ", " : ",");
    if (!oneLine) out += "\n" + inner;
    if (json.is_object()) out += plain(item.key()) + ": ";
    print(item.value(), inner, out);
  }
  if (!oneLine) out += "\n" + indent;
  out += json.is_array() ? "]" : "}";
}

}  // namespace

ParsedDocument parseDocument(std::string_view text, const std::string& name) {
  ParsedDocument parsed;
  Reader reader;
  try {
    parsed = reader.read(parseJson(text, name));
  } catch (const BadValue& error) {
    throw InputError(name, reader.place().empty() ? 0 : lineOfPath(std::string(text), reader.place()), error.what());
  }
  for (std::string& notice : parsed.notices) notice.insert(0, name + ": ");
  mapSources(parsed.document, [&](std::string source) {
    if (source.starts_with(kPackedPrefix)) return source;
    std::ranges::replace(source, '\\', '/');
    return nameOf((pathOf(name).parent_path() / pathOf(source)).lexically_normal());
  });
  return parsed;
}

std::string formatDocument(Document document, const std::string& name) {
  mapSources(document, [&](const std::string& source) {
    if (source.starts_with(kPackedPrefix)) return source;
    const auto folder = std::filesystem::absolute(pathOf(name)).lexically_normal().parent_path();
    const std::string relative =
        nameOf(std::filesystem::absolute(pathOf(source)).lexically_normal().lexically_proximate(folder));
    return isFileSource(relative) ? relative : "./" + relative;
  });
  std::string out;
  print(jsonOf(document), "", out);
  return out + "\n";
}

std::string formatSession(const Session& session) {
  Json root{{"file", session.file}, {"document", jsonOf(session.saved())}};
  if (session.step) {
    root.update(
        {{"step", *session.step}, {"answered", session.answered}, {"shown", jsonOf(Document{.base = session.scene})}});
  }
  std::string out;
  print(root, "", out);
  return out;
}

Session parseSession(std::string_view text, const std::string& name) {
  try {
    const Json root = parseJson(text, name);
    Session session{.document = Reader().read(root.at("document")).document, .file = root.at("file")};
    session.scene = session.document.base;
    if (root.contains("step") && root["step"].get<std::size_t>() < session.document.steps.size()) {
      session.step = root["step"].get<std::size_t>();
      session.answered = root.at("answered");
      session.scene = Reader().read(root.at("shown")).document.base;
    }
    return session;
  } catch (const BadValue& error) {
    throw InputError(name, 0, error.what());
  } catch (const Json::exception& error) {
    throw InputError(name, 0, error.what());
  }
}

}  // namespace pinhole
