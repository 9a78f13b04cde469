#include "overlay/shader_readouts.h"

#include <algorithm>

#include "glsl/lexer.h"
#include "glsl/shader_source.h"
#include "glsl/technique_files.h"
#include "overlay/readout_lines.h"
#include "pipeline/sky.h"
#include "pipeline/techniques.h"

namespace pinhole {

namespace {

using namespace readouts;

/// A readout that the CPU works out by the built-in shaders, and its rows that hold whatever the shaders are.
struct Dependence {
  std::string_view readout;
  bool onFragmentShader;
  std::string_view keptRows;
};

/// The first that applies counts.
constexpr Dependence kDependences[] = {
    {"vertex", false, "bind object gpu_clip"},
    {"skin", false, "joint weight"},
    {"morph", false, "base weight offset"},
    {"picking", false, "window ndc camera_near camera_far world_near world_far direction"},
    {"normal", false, "matrix n"},
    {"similar", false, ""},
    {"trip", false, ""},
    {"fates", false, "total"},
    {"facing", false, ""},
    {"clipping", false, ""},
    {"raster", false, ""},
    {"corners", false, ""},
    {"interpolation", false, ""},
    {"interpolation", true, "screen correct position normal length uv"},
    {"probe", true, "pixel gpu_color"},
    {"fragments", true, ""},
    {"lighting", true, ""},
    {"blending", true, ""},
    {"samples", true, ""},
    {"mipmap", true, ""},
};

/// The rows whose figures the CPU would get wrong on a pixel that only the GPU explains.
constexpr std::pair<std::string_view, std::string_view> kCpuColors[] = {{"probe", "color"}};

Line rowOf(const glsl::VariableValue& value) {
  const std::vector<double>& n = value.numbers;
  const std::string& name = value.name;
  if (value.type == "mat3" || value.type == "mat4") {
    const int side = value.type.back() - '0';
    Mat4 cells(0);
    for (int i = 0; i < side * side; ++i) cells[i % side][i / side] = n[i];
    return side == 3 ? matrix(name, name, Mat3(cells)) : matrix(name, name, cells);
  }
  Line line = row(name, name, n[0]);
  if (n.size() == 2) line = row(name, name, Vec2(n[0], n[1]));
  if (n.size() == 3) line = row(name, name, Vec3(n[0], n[1], n[2]));
  if (n.size() == 4) line = row(name, name, Vec4(n[0], n[1], n[2], n[3]));
  if (n.size() > 4) line.quantity.value = n;
  const bool finite = std::ranges::all_of(n, [](double number) { return std::isfinite(number); });
  return n.size() > 4 || !finite || value.type[0] == 'b' ? worded(plain(line), value.text()) : line;
}

/// Each variable's last value, in the order in which they got those.
Readout variablesOf(const glsl::ShaderTrace* trace, const char* otherwise) {
  if (trace == nullptr) return {note(otherwise)};
  Readout lines;
  for (const glsl::VariableValue& value : trace->values) {
    std::erase_if(lines, [&](const Line& line) { return line.id == value.name; });
    lines.push_back(rowOf(value));
    lines.back().onlyByName =
        value.role == glsl::VariableValue::Role::uniform || value.role == glsl::VariableValue::Role::result;
  }
  if (const glsl::VariableValue* nan = trace->firstNan())
    lines.push_back(warning(fmt::format("{}:{}: {} is the first NaN.", nan->place.file, nan->place.line, nan->name)));
  for (const auto& [place, text] : trace->notes)
    lines.push_back(warning(fmt::format("{}:{}: {}.", place.file, place.line, text)));
  return lines;
}

}  // namespace

Readout readouts::pixel(const Frame& frame, const Measurements& measured) {
  return variablesOf(measured.pixelVariables.get(), frame.scene.probe.show
                                                        ? "No fragment is on this pixel."
                                                        : "Click a pixel of the camera's picture to probe it.");
}

Readout readouts::point(const Frame&, const Measurements& measured) {
  return variablesOf(measured.pointVariables.get(), "Click an object to pick one of its vertices.");
}

EditedStages editedStagesOf(const Scene& scene) {
  const ShaderPair pair = shadersOf(scene.shading.mode);
  return {isEdited(pair.vertex, scene.shaders), isEdited(pair.fragment, scene.shaders)};
}

std::vector<std::string> shaderFilesOf(const Frame& frame) {
  const ShaderPair pair = shadersOf(frame.shading.mode);
  std::vector<std::string> files =
      shaderFilesOf(pair, applicable(techniquesOf(frame), pair, frame.shaders), frame.shaders);
  if (showsSkyBox(frame))
    files.insert(files.end(), {std::string(kSkyShaders.vertex), std::string(kSkyShaders.fragment)});
  return files;
}

void dropBuiltinFigures(std::string_view readout, Readout& lines, const Frame& frame, const Measurements& measured) {
  if (onlyGpuExplains(frame)) {
    if (readout == "lighting") lines = gpuLighting(frame, measured);
    for (const auto& entry : kCpuColors) {
      if (entry.first == readout)
        std::erase_if(lines, [&](const Line& line) { return glsl::isOneOf(line.id, entry.second); });
    }
  }
  if (!frame.editedShaders) return;
  const EditedStages edited = editedStagesOf(frame.scene);
  const auto* dependence = std::ranges::find_if(kDependences, [&](const Dependence& d) {
    return d.readout == readout && (d.onFragmentShader ? edited.any() : edited.vertex);
  });
  const auto hasFigure = [](const Line& line) { return !line.id.empty(); };
  if (dependence == std::end(kDependences) || std::ranges::none_of(lines, hasFigure)) return;
  std::erase_if(lines, [&](const Line& line) { return !glsl::isOneOf(line.id, dependence->keptRows); });
  if (readout == "vertex" && std::ranges::count(lines, "bind", &Line::id) > 0)  // Its object coordinates are posed.
    std::erase_if(lines, [](const Line& line) { return line.id == "object"; });
  if (readout == "vertex" && measured.clip) {
    const Vec3 ndc = Vec3(*measured.clip) / measured.clip->w;
    if (measured.clip->w != 0)
      lines.insert(lines.end(),
                   {row("ndc", "NDC", ndc), row("window", "window", transformPoint(frame.windowFromNdc(), ndc))});
  } else if (readout == "lighting") {
    lines.push_back(note("The shader is edited, so its own variables take the place of the built-in terms."));
    for (Line& line : pixel(frame, measured)) {
      line.id.clear();  // Their names are those of the readout `pixel`.
      if (!line.onlyByName) lines.push_back(std::move(line));
    }
  } else if (lines.empty()) {
    lines.push_back(
        note("These figures would be those of the built-in shader. The shader pane shows the edited one's."));
  }
}

const glsl::ShaderTrace* traceOf(glsl::Stage stage, const Measurements& measured) {
  return (stage == glsl::Stage::vertex ? measured.pointVariables : measured.pixelVariables).get();
}

std::optional<Quantity> shaderQuantityOf(std::string_view name, const Measurements& measured) {
  const auto variable = glsl::variableNameOf(name);
  const glsl::ShaderTrace* trace = variable ? traceOf(variable->stage, measured) : nullptr;
  const glsl::VariableValue* value = trace != nullptr ? variable->in(*trace) : nullptr;
  if (value == nullptr) return std::nullopt;
  Quantity quantity = rowOf(*value).quantity;
  quantity.name = name;
  return quantity;
}

std::vector<std::string> shaderNoticesOf(const Frame& frame, const Measurements& measured) {
  std::vector<std::string> notices;
  for (const glsl::ShaderInput& input : measured.shaderInputs) {
    if (std::string warning = input.warningIn(frame.shaderInputs); !warning.empty())
      notices.push_back(std::move(warning));
  }
  return notices;
}

bool usesShaderVariables(const Document& document) {
  const auto isReadout = [](const std::string& name) { return name.starts_with("pixel") || name.starts_with("point"); };
  const auto quotes = [](const std::string& text) {
    return text.find("{pixel.") != std::string::npos || text.find("{point.") != std::string::npos;
  };
  return std::ranges::any_of(document.steps, [&](const Step& step) {
    if (step.exercise && (isReadout(step.exercise->ask) || std::ranges::any_of(step.exercise->hints, quotes)))
      return true;
    return quotes(step.caption) || quotes(step.answer) || std::ranges::any_of(step.readouts, isReadout);
  });
}

}  // namespace pinhole
