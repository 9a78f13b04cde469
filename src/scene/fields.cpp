#include "scene/fields.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/named_keys.h"

#include "scene/matrix_text.h"

namespace pinhole {

namespace {

struct Hop {
  const Field* field;
  std::optional<std::size_t> index;
};

void collectKeys(const std::vector<Field>& rows, const std::string& prefix, std::vector<std::string>& keys) {
  for (const Field& field : rows) {
    keys.push_back(prefix + std::string(field.key));
    if (!field.isValue()) {
      collectKeys(*field.children, keys.back() + (field.type == FieldType::list ? ".0." : "."), keys);
    }
  }
}

[[noreturn]] void refuseKey(std::string_view key, const std::vector<Field>& rows, std::size_t known) {
  std::vector<std::string> keys;
  collectKeys(rows, std::string(key.substr(0, known)), keys);
  // A right name in the wrong place, such as `fovy`, is a likelier slip than many wrong letters.
  const std::string ending = "." + std::string(key.substr(key.find_last_of('.') + 1));
  const auto misplaced = std::ranges::find_if(keys, [&](const std::string& k) { return k.ends_with(ending); });
  const bool lastPart = key.find('.', known) == std::string_view::npos;
  throw BadValue(fmt::format(
      "unknown key \"{}\"; the nearest known key is \"{}\"", key,
      lastPart && misplaced != keys.end() ? std::string_view(*misplaced) : nearestTo(key, {keys.begin(), keys.end()})));
}

std::vector<Hop> pathOf(std::string_view key) {
  std::vector<Hop> path;
  const std::vector<Field>* rows = &sceneFields();
  for (std::size_t start = 0;;) {
    std::size_t end = std::min(key.find('.', start), key.size());
    const auto row = std::ranges::find(*rows, key.substr(start, end - start), &Field::key);
    if (row == rows->end()) refuseKey(key, *rows, start);
    path.push_back({&*row, {}});
    if (end < key.size() && row->type == FieldType::list) {
      const std::size_t first = end + 1;
      end = std::min(key.find('.', first), key.size());
      std::size_t index = 0;
      const auto parsed = std::from_chars(key.data() + first, key.data() + end, index);
      if (parsed.ec != std::errc() || parsed.ptr != key.data() + end) refuseKey(key, *rows, start);
      path.back().index = index;
    }
    if (end == key.size()) return path;
    if (row->isValue()) refuseKey(key, *rows, start);
    rows = row->children;
    start = end + 1;
  }
}

std::size_t lengthOf(const Field& list, const void* part) {
  return static_cast<std::size_t>(std::get<Vec4>(list.get(part)).x);
}

/// The part that holds the key's value.
void* descend(Scene& scene, const std::vector<Hop>& path, std::string_view key, bool mayAppend) {
  if (path.back().field->type == FieldType::group || path.back().index) {
    throw BadValue(fmt::format("\"{0}\" holds several values; name one, such as \"{0}.{1}\"", key,
                               path.back().field->children->front().key));
  }
  void* part = &scene;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const Field& field = *path[i].field;
    const std::size_t index = path[i].index.value_or(0);
    if (field.type == FieldType::list && index >= lengthOf(field, part)) {
      const std::size_t length = lengthOf(field, part);
      const bool adds = mayAppend && index == length && (field.key != "objects" || path.back().field->key == "model");
      if (static_cast<double>(index) >= field.max) {
        throw BadValue(fmt::format("{}: there can be at most {} {}", key, field.max, field.key));
      }
      if (!adds) throw BadValue(fmt::format("{}: \"{}\" has {}, counted from 0", key, field.key, length));
      field.set(part, Vec4(static_cast<double>(length + 1), 0, 0, 0));
    }
    part = field.child(part, index);
  }
  return part;
}

Value readValue(const Field& field, const void* part) {
  Value value = field.get(part);
  if (field.type != FieldType::choice) return value;
  return std::string(field.choiceNames()[static_cast<std::size_t>(std::get<Vec4>(value).x)]);
}

void writeValue(const Field& field, void* part, const Value& value) {
  if (field.type == FieldType::list) field.set(part, Vec4(0));
  if (field.type != FieldType::choice) return field.set(part, value);
  const auto names = field.choiceNames();
  const auto index = std::ranges::find(names, std::get<std::string>(value)) - names.begin();
  field.set(part, Vec4(static_cast<double>(index), 0, 0, 0));
}

void check(const Field& field, const Value& value) {
  if (std::holds_alternative<std::monostate>(value) && field.takesAuto) return;
  const auto* text = std::get_if<std::string>(&value);
  switch (field.type) {
    case FieldType::toggle:
      if (!std::holds_alternative<bool>(value)) throw BadValue("expected true or false");
      break;
    case FieldType::choice:
      if (const auto names = field.choiceNames(); text == nullptr || std::ranges::find(names, *text) == names.end()) {
        throw BadValue(fmt::format("expected one of {}{}", fmt::join(names, ", "),
                                   text != nullptr ? fmt::format("; not \"{}\"", *text) : ""));
      }
      break;
    case FieldType::matrix:
      if (!std::holds_alternative<Mat4>(value)) throw BadValue("expected a matrix");
      for (int i = 0; i < 16; ++i) checkNumber(field, std::get<Mat4>(value)[i % 4][i / 4]);
      break;
    case FieldType::text:
    case FieldType::source:
      if (text == nullptr) throw BadValue("expected text");
      break;
    default:
      if (!std::holds_alternative<Vec4>(value)) throw BadValue("expected numbers");
      for (int i = 0; i < field.count; ++i) checkNumber(field, std::get<Vec4>(value)[i]);
  }
}

template <class Action>
auto namingKey(std::string_view key, const Action& action) {
  try {
    return action();
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("{}: {}", key, error.what()));
  }
}

void visitRows(const std::vector<Field>& rows, void* part, const std::string& prefix,
               const std::function<void(const std::string&, const Field&, const Value&)>& visit) {
  for (const Field& field : rows) {
    if (field.derived) continue;
    const std::string key = prefix + std::string(field.key);
    if (field.type == FieldType::group) {
      visitRows(*field.children, field.child(part, 0), key + ".", visit);
      continue;
    }
    visit(key, field, readValue(field, part));
    for (std::size_t i = 0; field.type == FieldType::list && i < lengthOf(field, part); ++i) {
      visitRows(*field.children, field.child(part, i), fmt::format("{}.{}.", key, i), visit);
    }
  }
}

/// The largest count up to `most` for which the text can be read; else 1.
int countOfNumbers(std::string_view text, int most) {
  for (int count = most; count > 1; --count) {
    try {
      parseNumbers(text, count);
      return count;
    } catch (const BadValue&) {
      continue;
    }
  }
  return 1;
}

}  // namespace

const Field& fieldOf(std::string_view key) {
  if (const Field* named = namedFieldOf(key)) return *named;
  return *pathOf(key).back().field;
}

const Field* findField(std::string_view key) {
  try {
    return &fieldOf(key);
  } catch (const BadValue&) {
    return nullptr;
  }
}

Value getValue(const Scene& scene, std::string_view key) {
  if (namedFieldOf(key) != nullptr) return getNamedValue(scene, key);
  const auto path = pathOf(key);
  return readValue(*path.back().field, descend(const_cast<Scene&>(scene), path, key, false));
}

void checkNumber(const Field& field, double number) {
  if (!(number >= field.min && number <= field.max)) {
    throw BadValue(fmt::format("{} is outside {:g} to {:g}", exactNumber(number), field.min, field.max));
  }
  if (field.integer && number != std::floor(number)) throw BadValue("expected a whole number");
}

void checkChanges(const Scene& before, const Scene& after) {
  const auto checkEach = [](const std::string& key, const Field& field, const Value& value) {
    namingKey(key, [&] { check(field, value); });
  };
  // Of many objects only those that have changed need a look.
  const Field& objects = fieldOf("objects");
  Scene rest = after;
  checkEach("objects", objects, objects.get(&rest));
  for (std::size_t i = 0; i < after.objects.size(); ++i) {
    if (i < before.objects.size() && before.objects[i] == after.objects[i]) continue;
    visitRows(*objects.children, &rest.objects[i], fmt::format("objects.{}.", i), checkEach);
  }
  rest.objects.clear();
  forEachValue(rest, checkEach);
}

void setValue(Scene& scene, std::string_view key, const Value& value) {
  if (namedFieldOf(key) != nullptr) {
    namingKey(key, [&] { check(fieldOf(key), value); });
    setNamedValue(scene, key, value);
    return;
  }
  const auto path = pathOf(key);
  const Field& field = *path.back().field;
  if (field.type != FieldType::group) namingKey(key, [&] { check(field, value); });
  void* part = descend(scene, path, key, true);
  const Camera before = scene.camera;
  namingKey(key, [&] { writeValue(field, part, value); });
  // A file could not hold a camera that another of its forms has put out of range.
  const Vec3 extent =
      glm::max(glm::abs(scene.camera.eye.value_or(Vec3(0))), glm::abs(scene.camera.at.value_or(Vec3(0))));
  if (field.derived && part == &scene.camera && std::max({extent.x, extent.y, extent.z}) > kLargestNumber) {
    scene.camera = before;
    throw BadValue(fmt::format("{}: this puts EYE or AT beyond {:g}", key, kLargestNumber));
  }
}

Value parseValue(std::string_view key, std::string_view text) {
  const Field& field = fieldOf(key);
  if (field.type == FieldType::group) getValue(Scene{}, key);  // Throws, with a key to try.
  return namingKey(key, [&] {
    const std::string word = lowerCase(trimmed(text));
    Value value;
    if (field.type == FieldType::text) {
      if (!field.takesAuto || word != "auto") value = std::string(text);
    } else if (field.type == FieldType::source) {
      value = word == "auto" || word == "none" || word.starts_with(kBuiltinPrefix) ? word : std::string(trimmed(text));
    } else if (field.type == FieldType::choice) {
      value = word;
    } else if (field.type == FieldType::toggle) {
      if (word == "true" || word == "on" || word == "1") value = true;
      if (word == "false" || word == "off" || word == "0") value = false;
    } else if (field.type == FieldType::matrix) {
      if (word != "auto") value = parseMatrix(text);
    } else if (word != "auto" || !field.takesAuto) {
      value = parseNumbers(text, field.takesFewer ? countOfNumbers(text, field.count) : field.count);
    }
    check(field, value);
    return value;
  });
}

std::string formatValue(const Field& field, const Value& value, std::string (*number)(double)) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "true" : "false";
  if (const auto* matrix = std::get_if<Mat4>(&value)) {
    std::string text = number((*matrix)[0][0]);
    for (int i = 1; i < 16; ++i) text += "," + number((*matrix)[i % 4][i / 4]);
    return text;
  }
  const auto* numbers = std::get_if<Vec4>(&value);
  if (numbers == nullptr) return "auto";
  std::string text = number(numbers->x);
  int count = field.count;
  while (field.takesFewer && count > 1 && (*numbers)[count - 1] == 0) --count;
  for (int i = 1; i < count; ++i) text += "," + number((*numbers)[i]);
  return text;
}

void forEachValue(const Scene& scene,
                  const std::function<void(const std::string&, const Field&, const Value&)>& visit) {
  visitRows(sceneFields(), const_cast<Scene*>(&scene), "", visit);
  for (const std::string& key : namedKeysOf(scene)) visit(key, fieldOf(key), getNamedValue(scene, key));
}

}  // namespace pinhole
