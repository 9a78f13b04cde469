#include "overlay/gpu_terms.h"

#include <algorithm>
#include <utility>

namespace pinhole {

namespace {

using Role = glsl::VariableValue::Role;

/// The last value of a name in the fragment shader's own file.
std::optional<Vec3> mainValueOf(const glsl::ShaderTrace& trace, std::string_view name) {
  std::optional<Vec3> last;
  for (const glsl::VariableValue& value : trace.values) {
    if (value.name == name && value.place.file.ends_with(".frag")) last = vectorOf(value);
  }
  return last;
}

std::vector<LightTerms> lightsOf(const glsl::ShaderTrace& trace, const Lighting& lit) {
  std::vector<LightTerms> lights;
  Vec3 diffuse(0);  // The shaders keep running sums.
  Vec3 specular(0);
  for (const glsl::VariableValue& value : trace.values) {
    if (value.role != Role::variable || value.pass == 0) continue;
    const Vec3 vector = vectorOf(value);
    if (value.name == "L") lights.push_back({.toLight = vector, .reflected = glm::reflect(-vector, lit.normal)});
    if (lights.empty()) continue;
    LightTerms& light = lights.back();
    light.rDotV = glm::dot(light.reflected, lit.toViewer);
    if (value.name == "NdotL") light.nDotL = vector.x;
    if (value.name == "diffuse") light.diffuse = vector - std::exchange(diffuse, vector);
    if (value.name == "specular") light.specular = vector - std::exchange(specular, vector);
  }
  return lights;
}

}  // namespace

Vec3 vectorOf(const glsl::VariableValue& value) {
  Vec3 vector(0);
  for (int i = 0; i < 3 && i < std::ssize(value.numbers); ++i) vector[i] = value.numbers[i];
  return vector;
}

std::optional<Vec3> lastValueOf(const glsl::ShaderTrace& trace, std::string_view name, std::string_view file) {
  const auto found = std::find_if(trace.values.rbegin(), trace.values.rend(), [&](const glsl::VariableValue& value) {
    return value.name == name && (file.empty() || value.place.file == file);
  });
  return found == trace.values.rend() ? std::nullopt : std::optional(vectorOf(*found));
}

std::optional<double> storedDepthOf(const glsl::ShaderTrace& trace) {
  std::vector<double> taps;
  for (const glsl::VariableValue& value : trace.values) {
    if (value.name == "stored" && value.place.file == "shadow_map.glsl") taps.push_back(value.numbers.front());
  }
  return taps.empty() ? std::nullopt : std::optional(taps[taps.size() / 2]);
}

Vec3 linearColorOf(const glsl::ShaderTrace& trace) {
  for (const char* file : {"emission.glsl", "reflection.glsl"}) {
    if (const auto color = lastValueOf(trace, "color", file)) return *color;
  }
  return mainValueOf(trace, "fragColor").value_or(Vec3(0));
}

Shaded withGpuTerms(Shaded shaded, const glsl::ShaderTrace& trace) {
  const auto valueOf = [&](std::string_view name) { return mainValueOf(trace, name).value_or(Vec3(0)); };
  shaded.tint = mainValueOf(trace, "tint").value_or(Vec3(1));
  shaded.color = {glm::clamp(lastValueOf(trace, "encoded", "srgb.glsl").value_or(linearColorOf(trace)), 0.0, 1.0),
                  shaded.color.w};
  shaded.lit.clear();
  if (!mainValueOf(trace, "N")) {
    shaded.ambient = Vec3(0);
    shaded.specular = valueOf("vSpecular");
    shaded.diffuse = valueOf("fragColor") - shaded.specular;
    return shaded;
  }
  shaded.ambient = valueOf("ambient") * shaded.tint;
  shaded.diffuse = valueOf("diffuse") * shaded.tint;
  shaded.specular = valueOf("specular");
  Lighting& lit =
      shaded.lit.emplace_back(Lighting{.position = shaded.position, .normal = valueOf("N"), .toViewer = valueOf("V")});
  lit.lights = lightsOf(trace, lit);
  return shaded;
}

}  // namespace pinhole
