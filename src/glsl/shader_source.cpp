#include "glsl/shader_source.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "embedded/embedded.h"
#include "glsl/technique_files.h"
#include "platform/errors.h"
#include "scene/value.h"

namespace pinhole {

namespace {

std::optional<std::string_view> textOf(const std::string& file, const ShaderEdits& edits) {
  if (const auto edit = edits.find(file); edit != edits.end()) return edit->second;
  const auto builtin = embeddedFiles().find("shaders/" + file);
  return builtin == embeddedFiles().end() ? std::nullopt : std::optional(builtin->second);
}

void append(ShaderSource& source, const std::string& file, std::string_view text, const ShaderEdits& edits,
            Techniques techniques) {
  source.files.push_back(file);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (trimmed(line).starts_with("#version")) {  // The right one for this context is there already.
      const auto words = split(line, " \t");
      source.desktop = words.size() > 1 && words[1] != "100" && std::ranges::count(words, "es") == 0;
      continue;
    }
    if (!trimmed(line).starts_with("#include")) {
      source.text.append(line).append("\n");
      source.origins.push_back({file, number});
      continue;
    }
    const auto words = split(line, "\"");
    const std::string name = includedFileOf(std::string(words.size() > 1 ? words[1] : ""), techniques, edits);
    const auto inner = textOf(name, edits);
    if (!inner) throw InputError(file, number, fmt::format("there is no shader file \"{}\" to include", name));
    if (std::ranges::count(source.files, name) == 0) append(source, name, *inner, edits, techniques);
  }
}

}  // namespace

ShaderPair shadersOf(ShadingMode mode) {
  switch (mode) {
    case ShadingMode::wireframe: return {"unlit.vert", "wireframe.frag"};
    case ShadingMode::unlit: return {"unlit.vert", "unlit.frag"};
    case ShadingMode::phong: return {"phong.vert", "phong.frag"};
    case ShadingMode::pbr: return {"phong.vert", "pbr.frag"};
    case ShadingMode::flat: return {"flat.vert", "gouraud.frag"};
    default: return {"gouraud.vert", "gouraud.frag"};
  }
}

bool isEdited(std::string_view file, const ShaderEdits& edits) {
  if (edits.empty()) return false;
  using enum Technique;
  const auto hasEdit = [&](Techniques techniques) {
    return std::ranges::any_of(shaderSource(file, {.techniques = techniques}, {}, true).files,
                               [&](const std::string& name) { return edits.contains(name); });
  };
  return hasEdit({}) ||
         hasEdit(kPosing | kFullLighting | Techniques{specularMap, normalMap, reflection, emission, srgb});
}

std::string_view builtinShader(const std::string& file) {
  return textOf(file, {}).value();
}

const glsl::Place& ShaderSource::originOf(std::size_t line) const {
  return origins[std::clamp<std::size_t>(line, 1, origins.size()) - 1];
}

std::string ShaderSource::locate(const std::string& log) const {
  std::string located;
  for (std::string_view line : split(log, "\n")) {
    // Drivers write "0:12(5): …", "0(12) : …" or "ERROR: 0:12: …".
    const std::string rest(line.substr(std::min(line.find('0'), line.size())));
    const std::size_t number = rest.size() > 2 ? std::strtoul(rest.c_str() + 2, nullptr, 10) : 0;
    if (number >= 1 && (rest[1] == ':' || rest[1] == '(')) {
      const auto& [file, fileLine] = originOf(number);
      located += fmt::format("{}:{}: {}\n", file, std::max(fileLine, 1),
                             trimmed(std::string_view(rest).substr(rest.find(':', 2) + 1)));
    } else {
      located.append(line).append("\n");
    }
  }
  return std::string(trimmed(located));
}

ShaderSource shaderSource(std::string_view file, const ShaderVariant& variant, const ShaderEdits& edits, bool es) {
  const std::string name(file);
  ShaderSource source;
  source.origins.assign(2, {name, 0});
  append(source, name, textOf(name, edits).value(), edits, variant.techniques);
  for (const std::string& added : addedFilesOf(name, variant.techniques)) {
    if (std::ranges::count(source.files, added) == 0)
      append(source, added, textOf(added, edits).value(), edits, variant.techniques);
  }
  source.text = fmt::format(
      "#version {}\nprecision highp float; precision highp int; const int LIGHTS = {}; const bool DISTANT = {}, "
      "TEXTURED = {}, CUTOUT = {}, AFFINE = {}, COLORED = {}, TWO_SIDED = {}, WIRE = {}, FATES = {};{}\n{}",
      es ? "300 es" : "330 core", variant.lights, variant.distant, variant.textured, variant.cutout, variant.affine,
      variant.colored, variant.twoSided, variant.wire, variant.fates, constantsOf(source.files, variant), source.text);
  return source;
}

}  // namespace pinhole
