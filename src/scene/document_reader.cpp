#include "scene/document_json.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "platform/base64.h"
#include "platform/errors.h"
#include "platform/paths.h"
#include "scene/caption_syntax.h"
#include "scene/exercise_json.h"
#include "scene/json_lines.h"
#include "scene/json_values.h"
#include "scene/named_keys.h"
#include "scene/shader_migration.h"

// Reading scenes, lessons and autosaves.

namespace pinhole {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepestNesting = 16;
constexpr std::array<std::string_view, 7> kParts{"pinhole", "title", "font", "site", "steps", "shaders", "files"};

/// Format 1 had other shader files, which `view.shader` counted.
void migrateFormat1(Document& document) {
  migrateFormat1Shaders(document.base.shaders);
  for (std::size_t i = 0; i < document.steps.size(); ++i) {
    for (const bool answered : {false, true}) {
      for (auto& [key, value] : answered ? document.steps[i].reveal : document.steps[i].set) {
        if (key != "view.shader") continue;
        double& index = std::get<Vec4>(value).x;
        index = migrateFormat1ShaderIndex(static_cast<int>(index), sceneOfStep(document, i, answered).shading.mode);
      }
    }
  }
  document.base.view.shader = migrateFormat1ShaderIndex(document.base.view.shader, document.base.shading.mode);
}

class Reader {
 public:
  ParsedDocument read(const Json& root) {
    if (!root.is_object()) throw BadValue("a scene is a JSON object, in { and }");
    if (root.contains("student") && root.contains("answers"))
      throw BadValue("this is a hand-in, not a scene or a lesson; `pinhole mark` reads it");
    place_ = "pinhole";
    result_.version = versionOf(root);
    Document& document = result_.document;
    Patch base;
    for (const auto& [key, json] : root.items()) {
      place_ = key;
      if (key == "title") {
        document.title = textOf(json, key);
      } else if (key == "font") {
        document.font = textOf(json, key);
      } else if (key == "site") {
        document.site = textOf(json, key);
      } else if (key == "students_copy") {
        document.studentsCopy = switchOf(json, key);
      } else if (key == "steps") {
        for (const Json& step : expect(json, json.is_array(), key, "a list")) document.steps.push_back(readStep(step));
      } else if (key == "shaders" || key == "files") {
        readFiles(key, json);
      } else if (key != "pinhole" && isMistypedPart(key)) {
        document.unknown.push_back({key, json.dump()});
      } else if (key != "pinhole") {
        flatten(key, json, base, document.unknown);
      }
    }
    place_.clear();
    if (!root.contains("pinhole") && base.empty() && document.steps.empty()) {
      throw BadValue("this JSON is not a Pinhole scene: it has no \"pinhole\" version and no known key");
    }
    applying("", [&] { document.base = patched(document.base, base); });
    for (std::size_t i = 0; i < document.steps.size(); ++i) {
      inStep(i, [&] {
        applying(fmt::format("steps.{}.set.", i), [&] { sceneOfStep(document, i, false); });
        if (!document.steps[i].reveal.empty())
          applying(fmt::format("steps.{}.reveal.", i), [&] { sceneOfStep(document, i, true); });
      });
      if (const std::string fault = document.steps[i].exercise ? faultOfExercise(document, i) : ""; !fault.empty())
        result_.notices.push_back(fmt::format("step {}: exercise: {}", i + 1, fault));
    }
    if (result_.version == 1) migrateFormat1(document);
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

  /// Format 1 has no markup.
  std::string caption(const Json& json, std::string_view key) const {
    return result_.version == 1 ? escapedCaption(textOf(json, key)) : textOf(json, key);
  }

  static std::vector<std::string> texts(const Json& json, std::string_view key) {
    std::vector<std::string> all;
    for (const Json& item : expect(json, json.is_array(), key, "a list")) all.push_back(textOf(item, key));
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
    if (json.is_null() && field.takesAuto) return {};
    if (field.takesFewer && !json.is_string())
      return parseValue(key, json.is_boolean() ? json == true ? "1" : "0" : json.dump());
    if (json.is_string() || isText) return parseValue(key, textOf(json, key));
    std::string typed = json.dump();  // 24, true and [1,2,3] read as they do after --set.
    if (json.is_array() && (field.type == FieldType::numbers || field.type == FieldType::color)) {
      expect(json, std::ssize(json) == field.count, key,
             field.count == 1 ? "a number" : fmt::format("{} numbers", field.count));
    }
    if (json.is_array()) std::erase(typed, '"');
    return parseValue(key, typed);
  }

  /// Keys may be nested or dotted, or both. An array states its list whole.
  void flatten(const std::string& key, const Json& json, Patch& patch, std::vector<UnknownKey>& unknown) {
    place_ = within_ + key;
    if (namedFieldOf(key + ".") != nullptr && json.is_object()) {
      for (const auto& item : json.items()) flatten(key + "." + item.key(), item.value(), patch, unknown);
      return;
    }
    const Field* field = known(key);
    if (field == nullptr) {
      unknown.push_back({key, json.dump()});
      return;
    }
    const bool wholeList = field->type == FieldType::list && key.ends_with(field->key);
    if (field->isValue() || (wholeList && json.is_number())) {
      patch.push_back({key, valueOf(key, *field, json)});
    } else if (wholeList && json.is_array()) {
      patch.push_back({key, parseValue(key, std::to_string(json.size()))});
      for (std::size_t i = 0; i < json.size(); ++i) flatten(fmt::format("{}.{}", key, i), json[i], patch, unknown);
    } else {
      for (const auto& item : expect(json, json.is_object(), key, wholeList ? "a list" : "keys in { and }").items()) {
        flatten(key + "." + item.key(), item.value(), patch, unknown);
      }
    }
  }

  Patch readPatch(const Json& json, std::string_view key, std::vector<UnknownKey>& unknown) {
    Patch patch;
    within_ = place_ + '.';
    for (const auto& item : expect(json, json.is_object(), key, "keys in { and }").items()) {
      flatten(item.key(), item.value(), patch, unknown);
    }
    within_.clear();
    return patch;
  }

  static Hold readHold(const Json& json) {
    constexpr const char* kExpected = "nothing, numbers, picture, or a list of those, of readouts and of keys";
    Hold hold;
    for (const std::string& word : json.is_array() ? texts(json, "hold") : std::vector{textOf(json, "hold")}) {
      if (word == "numbers" || word == "picture") {
        (word == "numbers" ? hold.numbers : hold.picture) = true;
      } else if (word != "nothing") {
        expect(json, json.is_array(), "hold", kExpected);
        hold.names.push_back(word);
      }
    }
    return hold;
  }

  void readStepKey(Step& step, const std::string& key, const Json& json) {
    if (key == "title") {
      step.title = textOf(json, key);
    } else if (key == "caption") {
      step.caption = caption(json, key);
    } else if (key == "answer") {
      step.answer = caption(json, key);
    } else if (key == "set") {
      step.set = readPatch(json, key, step.unknownInSet);
    } else if (key == "reveal") {
      step.reveal = readPatch(json, key, step.unknownInReveal);
    } else if (key == "controls") {
      step.controls = texts(json, key);
      for (const std::string& control : step.controls) known(control);
    } else if (key == "readouts") {
      step.readouts = texts(json, key);
    } else if (key == "topics") {
      step.topics = texts(json, key);
    } else if (key == "hold") {
      step.hold = readHold(json);
    } else if (key == "exercise") {
      step.exercise = readExercise(json, [this, place = place_](const Json& keys) {
        std::vector<UnknownKey> unknown;
        Patch patch = readPatch(keys, "exercise", unknown);
        place_ = place;
        if (!unknown.empty()) throw BadValue("exercise: " + result_.notices.back());
        return patch;
      });
    } else {
      step.unknown.push_back({key, json.dump()});
      const std::string_view nearest = nearestTo(
          key, {"title", "caption", "answer", "set", "reveal", "controls", "readouts", "topics", "hold", "exercise"});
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
        result_.document.base.shaders[item.key()] = textOf(item.value(), key);
        continue;
      }
      auto bytes = fromBase64(textOf(item.value(), key));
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

}  // namespace

ParsedDocument parseDocument(std::string_view text, const std::string& name, const Storage* storage) {
  ParsedDocument parsed;
  Reader reader;
  try {
    parsed = reader.read(parseJson(text, name));
  } catch (const BadValue& error) {
    throw InputError(name, reader.place().empty() ? 0 : lineOfPath(std::string(text), reader.place()), error.what());
  }
  for (std::string& notice : parsed.notices) notice.insert(0, name + ": ");
  mapSources(parsed.document, [&](Source source) {
    if (source.name.starts_with(kPackedPrefix)) return source.name;
    std::ranges::replace(source.name, '\\', '/');
    const std::filesystem::path path = pathOf(name).parent_path() / pathOf(source.name);
    return storage != nullptr ? storage->absolute(nameOf(path)) : nameOf(path.lexically_normal());
  });
  return parsed;
}

Session parseSession(std::string_view text, const std::string& name) {
  try {
    const Json root = parseJson(text, name);
    Session session{.document = Reader().read(root.at("document")).document, .file = root.at("file")};
    session.scene = session.document.base;
    session.fingerprint = root.value("fingerprint", session.fingerprint);
    session.chosen = root.value("chosen", session.chosen);
    if (root.contains("step") && root["step"].get<std::size_t>() < session.document.steps.size()) {
      session.step = root["step"].get<std::size_t>();
      session.answered = root.at("answered");
      session.scene = Reader().read(root.at("shown")).document.base;
      // In format 1 the shaders were the document's alone.
      if (root["shown"].value("pinhole", 1) == 1) session.scene.shaders = session.document.base.shaders;
      session.written = Renumbering::idsBefore(root.value("moved", Renumbering::Places()), session.scene);
    }
    return session;
  } catch (const BadValue& error) {
    throw InputError(name, 0, error.what());
  } catch (const Json::exception& error) {
    throw InputError(name, 0, error.what());
  }
}

}  // namespace pinhole
