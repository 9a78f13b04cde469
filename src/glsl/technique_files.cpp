#include "glsl/technique_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "glsl/glsl_scan.h"

namespace pinhole {

namespace {

using enum Technique;

struct Addition {
  Techniques techniques;  ///< Any of these brings it in.
  std::string_view stage;
  std::string_view file;
};

constexpr Addition kAdditions[] = {
    {{morph}, ".vert", "morph.glsl"},
    {{skinning}, ".vert", "skinning.glsl"},
    {{dualQuaternions}, ".vert", "dual_quaternions.glsl"},
    {{normalMap}, ".vert", "tangents.glsl"},
    {{normalMap}, ".frag", "normal_map.glsl"},
    {{specularMap, metallicRoughnessMap, occlusionMap}, ".frag", "material_maps.glsl"},
    {{reflection}, ".frag", "reflection.glsl"},
    {{emission}, ".frag", "emission.glsl"},
    {{srgb, lateDecoding}, ".frag", "srgb.glsl"},
};

/// A constant is declared only for the file that reads it, so that other shaders are free to use its name.
struct Constant {
  std::string_view file;
  std::string_view name;
  Technique technique;
};

constexpr Constant kConstants[] = {
    {"lights.glsl", "BLINN", blinn},
    {"incoming.glsl", "FALLOFF", falloff},
    {"incoming.glsl", "SHADOW_MAP", shadowMap},
    {"shadow_map.glsl", "FILTER_DEPTHS", filterDepths},
    {"pbr.frag", "ENVIRONMENT", skyLight},
    {"emission.glsl", "EMISSIVE_MAP", emissiveMap},
    {"normal_map.glsl", "HEIGHT_MAP", heightMap},
    {"tangents.glsl", "NEVER_FLIP", unflippedBitangent},
};

/// Files that are always included, but run only under a technique.
constexpr std::pair<std::string_view, Technique> kIdleWithout[] = {
    {"shadow_map.glsl", shadowMap}, {"sky_light.glsl", skyLight}, {"height_map.glsl", heightMap}};

std::vector<std::string> namesOf(const GlslOutline& outline) {
  std::vector<std::string> names = outline.functions;
  for (const GlslVariable& variable : outline.variables) names.push_back(variable.name);
  return names;
}

bool declaresAnyOf(const GlslOutline& shader, std::string_view file) {
  const std::vector<std::string> own = namesOf(shader);
  const std::vector<std::string> added = namesOf(outlineOfGlsl(shaderSource(file, {}, {}, true).text));
  return std::ranges::find_first_of(own, added) != own.end();
}

}  // namespace

std::vector<std::string> addedFilesOf(std::string_view shader, Techniques techniques) {
  std::vector<std::string> files;
  for (const Addition& addition : kAdditions) {
    if (shader.ends_with(addition.stage) && (techniques & addition.techniques).any()) files.emplace_back(addition.file);
  }
  return files;
}

std::string includedFileOf(const std::string& named, Techniques techniques, const ShaderEdits& edits) {
  return named == "lighting.glsl" && (techniques & kFullLighting).any() && !edits.contains(named) ? "lights.glsl"
                                                                                                  : named;
}

std::string constantsOf(const std::vector<std::string>& files, const ShaderVariant& variant) {
  std::string text;
  for (const auto& [file, name, technique] : kConstants) {
    if (std::ranges::count(files, file) > 0)
      text += fmt::format(" const bool {} = {};", name, variant.techniques.has(technique));
  }
  if (std::ranges::count(files, "shadow_map.glsl") > 0)
    text += fmt::format(" const int PCF = {};", variant.shadowRadius);
  return text;
}

Techniques applicable(Techniques techniques, const ShaderPair& pair, const ShaderEdits& edits) {
  for (const std::string_view shader : {pair.vertex, pair.fragment}) {
    const auto edit = edits.find(std::string(shader));
    if (edit == edits.end() || !techniques.any()) continue;
    const GlslOutline outline = outlineOfGlsl(edit->second);
    if (outline.mentions("as_written")) return {};
    if (edit->second.find("\"lighting.glsl\"") != std::string::npos && declaresAnyOf(outline, "lights.glsl"))
      techniques = techniques.without(kFullLighting);
    for (const Addition& addition : kAdditions) {
      const bool added = shader.ends_with(addition.stage) && (techniques & addition.techniques).any();
      if (added && declaresAnyOf(outline, addition.file)) techniques = techniques.without(addition.techniques);
    }
  }
  return techniques;
}

std::vector<std::string> shaderFilesOf(const ShaderPair& pair, Techniques techniques, const ShaderEdits& edits) {
  std::vector<std::string> files{std::string(pair.vertex), std::string(pair.fragment)};
  ShaderEdits lighting;  // The other edits may name files that are not there.
  if (edits.contains("lighting.glsl")) lighting["lighting.glsl"] = builtinShader("lighting.glsl");
  for (const std::string_view stage : {pair.fragment, pair.vertex}) {
    for (const std::string& file : shaderSource(stage, {.techniques = techniques}, lighting, true).files) {
      const auto idle = [&](const auto& entry) { return entry.first == file && !techniques.has(entry.second); };
      if (std::ranges::count(files, file) == 0 && std::ranges::none_of(kIdleWithout, idle)) files.push_back(file);
    }
  }
  return files;
}

std::vector<std::pair<ShaderPair, Techniques>> editablePrograms() {
  const ShaderPair phong = shadersOf(ShadingMode::phong);
  return {{phong, {}},
          {shadersOf(ShadingMode::gouraud), {}},
          {shadersOf(ShadingMode::flat), {}},
          {shadersOf(ShadingMode::unlit), {}},
          {shadersOf(ShadingMode::wireframe), {}},
          {phong, {falloff, shadowMap, normalMap, heightMap, specularMap, reflection, emission, srgb}},
          {shadersOf(ShadingMode::pbr), {microfacets, skyLight}},
          {phong, {morph, skinning}},
          {phong, {dualQuaternions}},
          {kSkyShaders, {}}};
}

ShaderEdits editableShaders() {
  ShaderEdits all;
  for (const auto& [pair, techniques] : editablePrograms()) {
    for (const std::string& file : shaderFilesOf(pair, techniques)) all[file] = builtinShader(file);
  }
  return all;
}

}  // namespace pinhole
