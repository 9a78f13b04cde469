// The numbers of the techniques that only shaders work out, read from the GPU's variables at the probed pixel.

#include <algorithm>

#include "geometry/cube_map.h"
#include "overlay/gpu_terms.h"
#include "overlay/readout_lines.h"
#include "pipeline/lights.h"
#include "pipeline/sky.h"

namespace pinhole::readouts {

namespace {

enum class Form { number, vector, color };

/// A shader's variable that a readout shows.
struct Shown {
  std::string_view name;
  const char* id;
  const char* label;
  Form form = Form::number;
};

/// What the shaders work out for each light, in any of their files.
constexpr Shown kOfEachLight[] = {
    {"L", "l", "L", Form::vector},
    {"R", "r", "R", Form::vector},
    {"H", "h", "H", Form::vector},
    {"NdotL", "n_dot_l", "N·L"},
    {"RdotV", "r_dot_v", "R·V"},
    {"NdotH", "n_dot_h", "N·H"},
    {"VdotH", "v_dot_h", "V·H"},
    {"d", "distance", "distance d"},
    {"attenuation", "attenuation", "× fading"},
    {"cosine", "cosine", "cosine"},
    {"spot", "spot", "× cone"},
    {"lit", "unshadowed", "× lit"},
    {"light", "light", "arrives", Form::color},
    {"D", "distribution", "D"},
    {"Vis", "visibility", "Vis"},
    {"F", "fresnel", "F", Form::color},
};

/// A direction made of floats, with 0 where they leave 1e-8.
Line directionRow(std::string id, std::string label, const Vec3& direction) {
  return row(std::move(id), std::move(label),
             glm::mix(direction, Vec3(0), glm::lessThan(glm::abs(direction), Vec3(1e-6))));
}

Line lineOf(const Shown& shown, const Vec3& value) {
  if (shown.form == Form::color) return colorRow(shown.id, shown.label, value);
  return shown.form == Form::vector ? directionRow(shown.id, shown.label, value) : row(shown.id, shown.label, value.x);
}

/// Adds a row for each of these that the file gave a value.
void addValues(Readout& lines, const glsl::ShaderTrace& trace, std::string_view file,
               std::initializer_list<Shown> all) {
  for (const Shown& shown : all) {
    if (const auto value = lastValueOf(trace, shown.name, file)) lines.push_back(lineOf(shown, *value));
  }
}

void addLights(Readout& lines, const Frame& frame, const glsl::ShaderTrace& trace, const Lighting& lit) {
  const bool usesH = frame.shading.mode == ShadingMode::pbr || frame.shading.specularModel == SpecularModel::blinn;
  std::size_t count = 0;
  for (const glsl::VariableValue& value : trace.values) {
    const auto* shown = std::ranges::find(kOfEachLight, value.name, &Shown::name);
    if (shown == std::end(kOfEachLight) || value.role != glsl::VariableValue::Role::variable) continue;
    if (value.name == "L" && frame.lights.size() > 1) lines.push_back(heading(fmt::format("Light {}", count)));
    if (value.name == "L") ++count;
    if (count == 0 || count > std::min(lit.lights.size(), frame.lights.size())) continue;
    if (value.name == "light" && value.place.file == "incoming.glsl") continue;  // Only the end result.
    if ((value.name == "cosine" || value.name == "spot") && !frame.lights[count - 1].isSpot()) continue;
    lines.push_back(lineOf(*shown, vectorOf(value)));
    lines.back().onlyByName = !usesH && (value.name == "H" || value.name == "NdotH");
    // lighting.glsl has no variable for this one.
    if (value.name == "R" && value.place.file == "lighting.glsl")
      lines.push_back(row("r_dot_v", "R·V", lit.lights[count - 1].rDotV));
    if (value.name == "NdotL" && value.numbers[0] <= 0)
      lines.push_back(warning("N·L ≤ 0: no diffuse and no specular."));
  }
}

void addCubePoint(Readout& lines, const Vec3& direction) {
  const CubePoint point = cubePointOf(direction);
  lines.insert(lines.end(), {directionRow("direction", "direction", direction),
                             row("face", "cube face", std::string(kCubeFaceNames[point.face])),
                             plain(row("st", "s, t", Vec2(point.st)))});
}

}  // namespace

Readout gpuLighting(const Frame& frame, const Measurements& measured) {
  const PixelTrace& probe = probeOf(frame);
  if (!probe.front) return {note("Only the sky box shows here.")};
  if (!measured.pixelVariables) return {note("The GPU draws no fragment on this pixel.")};
  const glsl::ShaderTrace& trace = *measured.pixelVariables;
  const Shaded shaded = withGpuTerms(probe.shaded(), trace);
  Readout lines;
  if (!shaded.lit.empty()) {
    const Lighting& lit = shaded.lit.front();
    lines = {directionRow("n", "N", lit.normal), directionRow("v", "V", lit.toViewer)};
    addValues(lines, trace, "pbr.frag",
              {{"base", "base", "base colour", Form::color},
               {"surface.metallic", "metallic", "metallic"},
               {"surface.roughness", "roughness", "roughness"}});
    addLights(lines, frame, trace, lit);
  }
  if (shaded.sample && lastValueOf(trace, "tint")) lines.push_back(colorRow("texel", "texel", shaded.tint));
  lines.push_back(heading("Terms"));
  if (!shaded.lit.empty()) {
    lines.insert(
        lines.end(),
        {colorRow("ambient", lastValueOf(trace, "around") ? "sky light" : "ambient", shaded.ambient),
         colorRow("diffuse", "+ diffuse", shaded.diffuse), colorRow("specular", "+ specular", shaded.specular)});
  } else if (lastValueOf(trace, "vSpecular")) {
    lines.insert(lines.end(), {colorRow("diffuse", "amb. + diff.", shaded.diffuse),
                               colorRow("specular", "+ specular", shaded.specular)});
  }
  addValues(lines, trace, "reflection.glsl", {{"seen", "mirrored", "mirrors", Form::color}});
  addValues(lines, trace, "emission.glsl", {{"emitted", "emission", "+ emission", Form::color}});
  const Vec3 sum = linearColorOf(trace);
  lines.push_back(colorRow("sum", "= sum", sum));
  if (Vec3(shaded.color) != sum)
    lines.push_back(colorRow("written", frame.shading.srgb ? "encoded as" : "written as", Vec3(shaded.color)));
  if (const double shadow = probe.layers.front().shadow; shadow < 1) lines.push_back(row("shadow", "× shadow", shadow));
  if (shaded.color.w < 1) lines.push_back(row("opacity", "× opacity", shaded.color.w));
  if (probe.layers.size() > 1) lines.push_back(note("This is the fragment in front; others show through it."));
  if (trace.truncated) lines.push_back(note("Some values wait until the probe rests."));
  return lines;
}

Readout normalMap(const Frame& frame, const Measurements& measured) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const glsl::ShaderTrace* trace = measured.pixelVariables.get();
  if (trace == nullptr || !lastValueOf(*trace, "mapped", "normal_map.glsl"))
    return {note("No normal map is drawn on this pixel. It needs phong or pbr shading.")};
  Readout lines;
  if (const auto slope = lastValueOf(*trace, "slope", "height_map.glsl"))
    lines.push_back(plain(row("slope", "slopes", Vec2(*slope))));
  addValues(lines, *trace, "normal_map.glsl",
            {{"texel", "texel", "texel", Form::color},
             {"n", "local", "n", Form::vector},
             {"T", "t", "T", Form::vector},
             {"B", "b", "B", Form::vector},
             {"N", "n", "N", Form::vector},
             {"mapped", "mapped", "N′", Form::vector}});
  const auto t = lastValueOf(*trace, "T", "normal_map.glsl");
  const auto n = lastValueOf(*trace, "N", "normal_map.glsl");
  if (t && n)
    lines.push_back(angleRow("angle", "T to N",
                             std::round(10 * glm::degrees(std::acos(std::clamp(glm::dot(*t, *n), -1.0, 1.0)))) / 10));
  if (const auto tangent = std::ranges::find(trace->values, "side", &glsl::VariableValue::name);
      tangent != trace->values.end())
    lines.push_back(row("sign", "sign of B", tangent->numbers.front()));
  return lines;
}

Readout shadowMap(const Frame& frame, const Measurements& measured) {
  if (!frame.shadowMap) return {note("No shadow map is drawn.")};
  const ShadowMap& map = *frame.shadowMap;
  const double w = (map.clipFromWorld() * Vec4(frame.bounds.center(), 1)).w;
  Readout lines{matrix("matrix", "the light's projection · view", map.clipFromWorld()),
                row("texel", "texel size", map.texelSize * w)};
  const glsl::ShaderTrace* trace = measured.pixelVariables.get();
  const auto onMap = trace != nullptr ? lastValueOf(*trace, "onMap", "shadow_map.glsl") : std::nullopt;
  if (!onMap) {
    lines.push_back(note(frame.scene.probe.show ? "This pixel's fragment shader does not read the map." : kNoProbe));
    return lines;
  }
  lines.push_back(plain(row("st", "s, t", Vec2(*onMap))));
  const auto stored = storedDepthOf(*trace);
  if (!stored) {
    lines.push_back(note("That is outside the map, and counts as lit."));
    return lines;
  }
  const auto depthRow = [](const char* id, const char* label, double depth) {
    return worded(row(id, label, depth), fmt::format("{:.4f}", depth));
  };
  lines.insert(lines.end(),
               {depthRow("depth", "its depth", std::min(onMap->z, 1.0)), depthRow("stored", "the map's", *stored)});
  if (map.filter == ShadowFilter::comparisons)
    addValues(lines, *trace, "shadow_map.glsl", {{"passed", "passed", "passed"}, {"taps", "taps", "out of"}});
  addValues(lines, *trace, "shadow_map.glsl", {{"lit", "lit", "lit"}});
  return lines;
}

Readout reflection(const Frame& frame, const Measurements& measured) {
  if (!frame.scene.probe.show) return {note(kNoProbe)};
  const PixelTrace& probe = probeOf(frame);
  const ResolvedCamera& camera = frame.camera;
  Readout lines;
  if (!probe.front && showsSkyBox(frame) && frame.environment.dropTranslation && !camera.parallel) {
    addCubePoint(lines, glm::normalize(camera.pointAt(probe.ndc, 1) - camera.eye));
    return lines;
  }
  const glsl::ShaderTrace* trace = measured.pixelVariables.get();
  const auto direction = trace != nullptr ? lastValueOf(*trace, "reflected") : std::nullopt;
  if (!direction) return {note("This pixel reflects no sky.")};
  addCubePoint(lines, *direction);
  addValues(lines, *trace, "", {{"seen", "color", "sky there", Form::color}});
  return lines;
}

}  // namespace pinhole::readouts
